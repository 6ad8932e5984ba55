"""A file as a club takes it: games between named players, and nothing that is one user's secret."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.formats import FileFault, Options
from games.formats.library_json import Library
from games.importing.checking import CheckedFile, CheckedGame, check_for
from games.rules import Problem
from games.setups.noted import has_setups
from games.source_keys import source_key
from games.wording.problems import explain
from players.models import Player
from players.names import name_key


def check_for_log(me: Player, name: str, data: bytes, options: Options) -> CheckedFile:
    """For the log that `me` is a player of, be it the user's own or a club's."""
    file = check_for(me, name, data, options)
    if not me.log.is_club:
        return file
    said_me = me.name if options.me else ""
    games = [_between_names(game, said_me) for game in file.games]
    keeper = next((_keeper(game, said_me) for game in file.games if not game.names_me), "")
    return replace(
        file,
        games=games,
        remarks=_remarks(file, keeper),
        armies=(),
        library=Library(),
        # For another keeper, the same bytes are other games and no correction of the earlier ones.
        digest=source_key(file.digest, name_key(keeper)) if keeper else file.digest,
    )


def without_notes(file: CheckedFile) -> CheckedFile:
    """Each game keeps its source key, so it is the same game with its notes and without."""
    games = [replace(game, record=replace(game.record, notes="")) for game in file.games]
    return replace(file, games=games)


def _between_names(game: CheckedGame, said_me: str) -> CheckedGame:
    """A file's "me" is whoever wrote it, who need not be the admin who brings it."""
    sides = tuple(
        replace(side, name=said_me if side.me and said_me else side.name, me=False, setup=None)
        for side in game.record.sides
    )
    named = replace(game, record=replace(game.record, sides=sides), names_me=True)
    if game.names_me or game.identity:
        return named
    # Such a key leaves out the sheet's keeper, and two members' sheets may have the same row.
    keeper = name_key(_keeper(game, said_me))
    return replace(named, source_key=source_key(game.source_key, keeper), other_keys=())


def _keeper(game: CheckedGame, said_me: str) -> str:
    return said_me or next((side.name for side in game.record.sides if side.me), "")


def _remarks(file: CheckedFile, keeper: str) -> list[str]:
    about_me = (
        explain(Problem(FileFault.OWNER_IS_THE_WINNER, "file", values={"name": file.guessed_me})),
        explain(Problem(FileFault.OWNER_IS_THE_SENDER, "file")),
    )
    remarks = [remark for remark in file.remarks if remark not in about_me]
    if keeper:
        remark = _("Where a row names one player, the other is taken to be %(name)s.")
        remarks.append(remark % {"name": keeper})
    is_private = file.library != Library() or any(has_setups(game.record) for game in file.games)
    if is_private or file.armies:
        remarks.append(
            _("Typed set-ups, notes on players and saved armies are not brought into a club.")
        )
    return remarks
