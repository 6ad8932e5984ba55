"""Importing a file again with the right name for oneself mends the import that lacked it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import services
from games.importing.checking import CheckedGame
from games.models import Game, Import
from games.rules import GameRecord
from players.counts import Count
from players.models import Player
from players.names import name_key


def may_mend(me: Player, known: Sequence[CheckedGame]) -> bool:
    """Whether the log may have some of these games with the user in no seat, or in another."""
    mine = [(game, side) for game in known for side in game.record.sides if side.me]
    if any(game.is_move_record for game, _side in mine):
        return True
    keys = {name_key(name) for name in {side.name for _game, side in mine}}
    return me.log.players.filter(user=None, key__in=keys).exists()


class Mending:
    def __init__(self, me: Player, import_: Import) -> None:
        self._me = me
        self._import = import_
        self._reseated: Counter[int] = Counter()  # by the file's number
        self._claimed: Counter[tuple[int, str]] = Counter()  # by that and the user's name in it

    @property
    def count(self) -> int:
        return self._reseated.total() + self._claimed.total()

    def mend(self, games: Sequence[tuple[int, CheckedGame]], *, names_opponent: bool) -> None:
        """Each game comes with the number of its file."""
        mine = {
            game.source_key: (file, game)
            for file, game in games
            if any(side.me for side in game.record.sides)
        }
        stored = self._me.log.games.from_sources(list(mine)).exclude(imported_by=self._import)
        seats = defaultdict(list)
        for key, source_key in stored.values_list("pk", "source_key"):
            file, game = mine[source_key]
            is_named = names_opponent or game.is_mapped
            if game.is_move_record and self._reseat(key, game.record, names_opponent=is_named):
                self._reseated[file] += 1
            name = next(side.name for side in game.record.sides if side.me)
            seats[file, name].append(key)
        guests = self._me.log.players.filter(user=None).values_list("key", flat=True)
        guest_keys = set(guests) if seats else set()
        for (file, name), keys in seats.items():
            if name_key(name) in guest_keys:
                self._claimed[file, name] += services.take_seat(me=self._me, name=name, games=keys)

    def remarks(self, file: int) -> list[str]:
        remarks = []
        if self._reseated[file]:
            remarks.append(_("Your log had this game with other players, and is put right."))
        for (number, name), count in self._claimed.items():
            if number == file and count:
                remark = ngettext(
                    "%(count)s game that was kept under %(name)s is now yours.",
                    "%(count)s games that were kept under %(name)s are now yours.",
                    count,
                )
                remarks.append(remark % {"count": Count(count), "name": name})
        return remarks

    def _reseat(self, key: int, record: GameRecord, *, names_opponent: bool) -> bool:
        """A move record says everything but who played, so that may be said again."""
        me = self._me
        if not (stored := Game.objects.counted().with_sides().filter(pk=key).first()):
            return False
        before = stored.record(me).red_first()
        said = services.as_named_here(me, record)
        pairs = list(zip(before.sides, said.sides, strict=True))
        has_other_seat = any(old.me != new.me for old, new in pairs)
        has_other_name = names_opponent and any(old.name != new.name for old, new in pairs)
        if not (has_other_seat or has_other_name):
            return False
        sides = tuple(replace(old, name=new.name, me=new.me) for old, new in pairs)
        after = replace(before, sides=sides)
        try:
            services.change_game(me=me, game=stored, record=after, version=stored.version)
        except services.ImpossibleGameError:
            return False
        return True
