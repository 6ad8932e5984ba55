"""What the form for a new game holds before anything is typed."""

from typing import Any
from urllib.parse import urlencode

from django.utils import timezone

from games.forms.armies import army_text
from games.models import Game, GameQuerySet
from games.rules import GameRecord
from players.models import Player


def game_defaults(me: Player) -> dict[str, Any]:
    """The rules and place of the game that was logged last."""
    games = _logged_by_hand(me).filter(win_condition="").with_sides()
    last = games.last()
    defaults: dict[str, Any] = {"date": timezone.localdate()}
    if last:
        defaults |= _setting(last.record())
    own_entry = games.filter(entered_by=me.user).last() if me.log.is_club else last
    defaults["kept_score"] = own_entry and all(s.player_id != me.pk for s in own_entry.sides.all())
    return defaults


def party_defaults(me: Player) -> dict[str, Any]:
    place = _logged_by_hand(me).values_list("place", flat=True).last()
    return {"date": timezone.localdate(), "place": place, "name_0": me.name}


def rematch_fields(record: GameRecord) -> dict[str, Any]:
    """The same players, armies, rules, place and event, with the colours swapped."""
    setting = _setting(record) | {"event": record.event}
    if record.is_party:
        names = {f"name_{number}": side.name for number, side in enumerate(record.sides)}
        goal = {"win_condition": record.win_condition, "flags_agreed": record.flags_agreed}
        return setting | names | goal
    first, second = record.sides[::-1] if record.sides[1].me else record.sides
    return setting | {
        "player": "" if first.me else first.name,
        "opponent": second.name,
        "colour": first.colour.opposite if first.colour else "",
        "army": army_text(first.army),
        "opponent_army": army_text(second.army),
    }


def rematch_fragment(record: GameRecord) -> str:
    """For the end of a link, from where a form that was kept for use offline fills itself in."""
    fields = {name: value or "" for name, value in rematch_fields(record).items()}
    return urlencode(fields, doseq=True)


def _setting(record: GameRecord) -> dict[str, Any]:
    return {
        "ruleset": record.ruleset,
        "edition": record.edition,
        "house_rules": sorted(record.house_rules),
        "place": record.place,
    }


def _logged_by_hand(me: Player) -> GameQuerySet:
    """In the order of entry. An imported game says nothing of where one plays now."""
    return Game.objects.counted().filter(log=me.log, imported_by=None).order_by("pk")
