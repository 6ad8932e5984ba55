"""The layouts of a sheet. Each says in which roles a row has its two players.

A layout that has no such columns first fills them in. To add one, list it in `LAYOUTS`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from games.formats.entries import FileFault, UnreadableFileError
from games.formats.sheets.columns import SCORE_OF, Columns
from games.formats.sheets.kinds import Kind
from games.formats.sheets.marks import pair_in
from games.formats.sheets.names import DRAW_WORDS, is_someone, loose_key, pairing_in
from games.formats.sheets.readings import words_under
from games.formats.sheets.sheet import Sheet, SheetRow
from games.formats.sheets.titles import name_in
from games.formats.words import ME_WORDS, plain
from games.rules import Result

_PLAYERS = ("player", "opponent")
# What a player's own row says, under the role that it has for the second player.
_AS_SECOND = {"player": "opponent", "player_lost": "opponent_lost", "won": "lost", "lost": "won"}
_AS_SECOND |= {"player_army": "opponent_army", "player_setup": "opponent_setup"}


class Layout(NamedTuple):
    fits: Callable[[Columns], bool]
    seats: tuple[str, str]
    fill_in: Callable[[Sheet], None] = lambda sheet: None


def _fill_in_from_titles(sheet: Sheet) -> None:
    """Date, Ann, Ben. With more names than two, a row's players are those with a score."""
    named = [column for column in sheet.columns if column.role == SCORE_OF]
    by_name = {name_in(column.title): column for column in named}
    has_words = any(column.kind is Kind.RESULTS for column in named)
    roles = ("result", "result_2") if has_words else ("score_1", "score_2")
    sheet.titles |= {"player": "", "opponent": ""}
    sheet.titles |= dict(zip(roles, (column.title for column in named), strict=False))
    for row in sheet.rows:
        texts = {name: row.text_under(column) for name, column in by_name.items()}
        players = list(texts) if len(named) == 2 else [name for name in texts if texts[name]]
        if len(players) == 2:
            row.by_role |= dict(zip(("player", "opponent"), players, strict=True))
        row.by_role |= dict(zip(roles, (texts[name] for name in players), strict=False))
    _ask_about_places(sheet)


def _ask_about_places(sheet: Sheet) -> None:
    """Nothing but 1 and 2 may be first and second place. In a row or two, it is likelier 2–1."""
    if sheet.values("score_1") | sheet.values("score_2") != {"1", "2"}:
        return
    usual = "higher-wins" if len(sheet.rows) <= 2 else ""
    if sheet.ask(FileFault.SCORES_OR_PLACES, ("higher-wins", "first-wins"), usual) == "first-wins":
        for row in sheet.rows:
            row.by_role |= {"score_1": row.get("score_2"), "score_2": row.get("score_1")}


def _fill_in_from_the_pairing(sheet: Sheet) -> None:
    """Ada vs Ben, in one cell."""
    sheet.titles |= dict.fromkeys(_PLAYERS, sheet.titles["pairing"])
    for row in sheet.rows:
        if names := pairing_in(row.get("pairing")):
            row.by_role |= dict(zip(_PLAYERS, names, strict=True))


def _fill_in_from_the_other_row(sheet: Sheet) -> None:
    """Game, Player, Result: each of a game's two players has a row."""
    key = next((c for c in sheet.columns if c.counts_the_games), None) or sheet.columns.get("date")
    games: dict[tuple[str, str], list[SheetRow]] = defaultdict(list)
    for row in sheet.rows:
        number = row.text_under(key) if key else ""
        games[row.get("date"), number].append(row)
    if not key or sum(1 for rows in games.values() if len(rows) == 2) * 2 <= len(games):
        raise UnreadableFileError(FileFault.NO_LAYOUT)
    result = sheet.columns.get("result")
    is_a_score = result and result.kind is Kind.NUMBERS
    own, other = ("score_1", "score_2") if is_a_score else ("result", "result_2")
    sheet.titles |= {"opponent": sheet.titles["player"]}
    sheet.titles |= dict.fromkeys((own, other), sheet.titles.get("result", ""))
    if sheet.has("won"):
        sheet.titles.setdefault("lost", sheet.titles["won"])
    sheet.rows = []
    for first, *others in games.values():
        if len(others) == 1:
            second = others[0]
            first.by_role |= {own: first.by_role.pop("result", ""), other: second.get("result")}
            first.by_role |= {
                theirs: second.get(role) for role, theirs in _AS_SECOND.items() if second.get(role)
            }
            others = []
        sheet.rows += [first, *others]
    sheet.remark(FileFault.GAMES_TWICE, column=key.label)


def _fill_in_the_draws(sheet: Sheet) -> None:
    """A sheet of winners and losers has to put a draw's players there too, and say so beside."""
    others = [column for column in sheet.columns if column.role not in ("winner", "loser", "drawn")]
    players = set(map(plain, sheet.values("winner") | sheet.values("loser")))
    for column in others:
        drawn = [row for row in sheet.rows if _says_draw(row.text_under(column), players)]
        for row in drawn:
            row.by_role["drawn"] = "x"
        if drawn and column.role != "result":
            sheet.remark(FileFault.DRAWS_BESIDE, column=column.label)
    _mark_the_draws_by_letter(sheet)
    _ask_about_equal_scores(sheet)


def _mark_the_draws_by_letter(sheet: Sheet) -> None:
    """Only beside a letter for a win: an R or T on its own may be how the game was won."""
    meanings = words_under(sheet, "result")
    results = [meanings.get(plain(row.get("result"))) for row in sheet.rows]
    if Result.WIN not in results:
        return
    for row, result in zip(sheet.rows, results, strict=True):
        if result is Result.DRAW:
            row.by_role["drawn"] = "x"


def _ask_about_equal_scores(sheet: Sheet) -> None:
    """They are a draw that the columns cannot show, or else a tie was broken."""
    level = [row for row in sheet.rows if _has_equal_scores(row) and not row.get("drawn")]
    if not level:
        return
    readings = ("winner-stands", "equal-is-draw")
    chosen = sheet.ask(FileFault.EQUAL_SCORES, readings, "winner-stands", number=level[0].number)
    if chosen == "equal-is-draw":
        for row in level:
            row.by_role["drawn"] = "x"


def _has_equal_scores(row: SheetRow) -> bool:
    scores = pair_in(row.get("result")) or pair_in(f"{row.get('score_1')}-{row.get('score_2')}")
    return scores is not None and scores[0] == scores[1]


def _says_draw(text: str, players: set[str]) -> bool:
    return (plain(text) in DRAW_WORDS and plain(text) not in players) or pair_in(text) == (0.5, 0.5)


def _fill_in_the_two_winners(sheet: Sheet) -> None:
    """Date, Winner: two people who only ever play each other."""
    names = Counter(row.get("winner") for row in sheet.rows)
    people = {loose_key(name): name for name in reversed(names)}
    two = [name for key, name in people.items() if is_someone(key) or key in ME_WORDS]
    if len(two) != 2:
        raise UnreadableFileError(FileFault.NO_LAYOUT)
    second, first = two
    sheet.titles |= {"player": "", "opponent": ""}
    for row in sheet.rows:
        row.by_role |= {"player": first, "opponent": second}
    sheet.remark(FileFault.ONLY_TWO_PLAYERS, first=first, second=second)


LAYOUTS = (
    Layout(
        lambda columns: sum(1 for column in columns if column.role == SCORE_OF) >= 2,
        _PLAYERS,
        _fill_in_from_titles,
    ),
    Layout(
        lambda columns: columns.has("pairing") and columns.says_who_won,
        _PLAYERS,
        _fill_in_from_the_pairing,
    ),
    Layout(lambda columns: columns.has("opponent") and columns.says_who_won, _PLAYERS),
    Layout(lambda columns: columns.has("red", "blue") and columns.says_who_won, ("red", "blue")),
    Layout(lambda columns: columns.has("winner", "loser"), ("winner", "loser"), _fill_in_the_draws),
    Layout(
        lambda columns: columns.has("player") and columns.has_any("result", "won"),
        _PLAYERS,
        _fill_in_from_the_other_row,
    ),
    Layout(
        lambda columns: columns.has("winner", "date") and not columns.free(Kind.NAMES),
        _PLAYERS,
        _fill_in_the_two_winners,
    ),
)


def layout_of(columns: Columns) -> Layout | None:
    return next((layout for layout in LAYOUTS if layout.fits(columns)), None)
