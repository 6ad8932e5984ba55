"""Who is who in a sheet: its owner, and rows that tell one game from both sides."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.formats.entries import Entry, FileFault
from games.formats.sheets.names import MYSELF, is_someone, loose_key
from games.formats.sheets.sheet import Sheet, SheetRow
from games.formats.words import COLOUR_WORDS, RESULT_WORDS, plain
from games.rules import GameRecord
from players.names import name_key


class Account(NamedTuple):
    """A game as one row tells it."""

    row: SheetRow
    entry: Entry


def find_me(sheet: Sheet, seats: tuple[str, str]) -> str:
    """The user's name in the sheet, where they have not said it."""
    options = sheet.options
    if options.is_me_said:
        return options.me
    roles = (*seats, "winner", "loser", "result")
    keys = {loose_key(text) for role in roles for text in sheet.values(role)}
    if known := next((n for n in (options.me, *options.also_me) if loose_key(n) in keys), None):
        return known
    if seats[0] == "player" and not sheet.has("player") and (owner := _lone_winner(sheet, keys)):
        sheet.remark(FileFault.OWNER_IS_THE_WINNER, name=owner)
        return owner
    return options.me


def _lone_winner(sheet: Sheet, keys: set[str]) -> str | None:
    """In Date, Opponent, Winner, the one winner who is never the opponent keeps the sheet."""
    opponents = set(map(loose_key, sheet.values("opponent")))
    strangers: dict[str, str] = {}
    for row in sheet.rows:
        winner = row.get("winner") or row.get("loser")
        key = loose_key(winner)
        is_a_word = plain(winner) in COLOUR_WORDS or plain(winner.split(" ")[-1]) in RESULT_WORDS
        is_new = is_someone(key) and key not in opponents and not is_a_word
        if is_new and not _is_a_typo(key, loose_key(row.get("opponent"))):
            strangers.setdefault(key, winner)
    if len(strangers) != 1 or keys & MYSELF:
        return None
    return strangers.popitem()[1]


def _is_a_typo(key: str, of: str) -> bool:
    return difflib.SequenceMatcher(None, key, of).ratio() > 0.7


def once_each(sheet: Sheet, accounts: Sequence[Account]) -> list[Entry]:
    """Some sheets have every game twice, once from each side. Those give the user's own row."""
    games = [account for account in accounts if account.entry.record]
    has_two_sides = sheet.columns.has("player", "opponent")
    ids = {account.entry.identity for account in games} - {""}
    if not has_two_sides or len(ids) == len(games):
        return [account.entry for account in accounts]
    repeats = _by_the_games_number(sheet, games)
    if repeats is None:
        repeats = _by_the_users_word(sheet, games)
    return [account.entry for account in accounts if account.row.number not in repeats]


def _by_the_games_number(sheet: Sheet, games: Sequence[Account]) -> set[int] | None:
    for column in sheet.columns:
        if column.hint in ("id", "game") and (column.counts_the_games or column.role == "id"):
            numbers = [game.row.text_under(column) for game in games]
            repeats = _repeats(games, numbers)
            numbers_twice = sum(1 for count in Counter(numbers).values() if count > 1)
            if repeats and len(repeats) >= numbers_twice:
                sheet.remark(FileFault.GAMES_TWICE, column=column.label)
                return repeats
    return None


def _by_the_users_word(sheet: Sheet, games: Sequence[Account]) -> set[int]:
    """Two who swap seats for a second game look just the same, so it takes nearly every row."""
    repeats = _repeats(games, [""] * len(games))
    if not repeats or 2 * len(repeats) < 0.8 * len(games):
        return set()
    second = sheet.columns.get("opponent")
    is_from_a_side = second and second.is_titled_opponent
    usual = "" if is_from_a_side and not sheet.has("winner") else "each-row-a-game"
    chosen = sheet.ask(FileFault.MAY_BE_TWICE, ("each-game-twice", "each-row-a-game"), usual)
    return repeats if chosen == "each-game-twice" else set()


def _repeats(games: Sequence[Account], numbers: Sequence[str]) -> set[int]:
    """The rows that tell another row's game from the other side."""
    waiting: dict[object, list[Account]] = defaultdict(list)
    repeats = set()
    for game, number in zip(games, numbers, strict=True):
        record = game.entry.record
        if record is None:
            continue
        first, second = _sides(record)
        occasion = (number, record.date, record.event, record.round)
        if earlier := waiting.get((occasion, second, first)):
            other = earlier.pop()
            repeats.add(other.row.number if record.sides[0].me else game.row.number)
        else:
            waiting[occasion, first, second].append(game)
    return repeats


def _sides(record: GameRecord) -> list[tuple[str, str]]:
    return [(name_key(side.name), side.result) for side in record.sides]
