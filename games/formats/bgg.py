"""BoardGameGeek's plays XML, a page or several glued together."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from games.formats.csv_text import decode
from games.formats.entries import FileFault, Options, Reading, UnreadableFileError
from games.formats.plays import Seat, TrackedPlay, read_plays, whole
from games.formats.xml_text import parse_xml
from games.rules import Problem
from players.names import name_key


def recognises(head: str) -> bool:
    return head.startswith("<") and bool(re.search(r"<plays\b|messagebox error", head))


def read(data: bytes, options: Options) -> Reading:
    text = decode(data)
    if re.search("<!DOCTYPE", text, re.I):
        raise UnreadableFileError(FileFault.DOCTYPE)
    parts = re.split(r"(?=<plays\b)", re.sub(r"<\?xml[^<>]*\?>", "", text))[1:]
    pages = [parse_xml(part) for part in parts]
    if not pages or not pages[0].get("username"):
        raise UnreadableFileError(FileFault.NOT_ONE_USERS_PLAYS)
    plays = [play for page in pages for play in page.iterfind("play")]
    first_page = pages[0]
    found = len({play.get("id") for play in plays})
    total = whole(first_page.get("total"))
    remarks = []
    if found < total:
        counts = {"found": found, "total": total}
        remarks.append(Problem(FileFault.PAGES_MISSING, "file", values=counts))
    return read_plays(_plays(first_page, plays), options, remarks)


def _plays(owner: Element, plays: list[Element]) -> Iterator[TrackedPlay]:
    def has_the_account(seat: Element) -> bool:
        same_id = whole(seat.get("userid")) and seat.get("userid") == owner.get("userid")
        return bool(same_id) or name_key(seat.get("username", "")) == name_key(
            owner.get("username", "")
        )

    seats = [seat for play in plays for seat in play.iterfind("players/player")]
    own_names = {name_key(seat.get("name", "")) for seat in seats if has_the_account(seat)}
    for play in plays:
        players = play.findall("players/player")
        item = play.find("item")
        by_account = [seat for seat in players if has_the_account(seat)]
        by_name = [
            s for s in players if not s.get("username") and name_key(s.get("name", "")) in own_names
        ]
        flags = {"incomplete": FileFault.INCOMPLETE, "nowinstats": FileFault.IGNORED}
        yield TrackedPlay(
            keys=[f"bgg {key}"] if (key := play.get("id")) else [],
            bgg_game="" if item is None else item.get("objectid", ""),
            title="" if item is None else item.get("name", ""),
            date=play.get("date", ""),
            seats=[
                Seat(
                    (seat.get("name") or seat.get("username") or "").strip(),
                    seat.get("win") == "1",
                    seat.get("color", ""),
                    seat in (by_account or by_name),
                )
                for seat in players
            ],
            minutes=whole(play.get("length")),
            place=play.get("location", ""),
            notes=play.findtext("comments", ""),
            quantity=whole(play.get("quantity"))
            or (1 if len(play.get("quantity", "")) < 10 else 10**9),
            excluded=next((fault for flag, fault in flags.items() if play.get(flag) == "1"), None),
        )
