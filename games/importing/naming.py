"""Which player each name in a file means.

A game keeps the source key of the file's own names, so that importing it again adds nothing.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.importing.answers import ME, NOBODY, Answers, as_player, player_of
from games.importing.checking import CheckedFile, CheckedGame, Refusal
from games.rules import SideRecord
from players.models import Player
from players.names import MAX_NAME_LENGTH, name_key
from players.spellings import resolve_names


class Name(NamedTuple):
    text: str  # as first spelled
    games: int


def names_in(files: Sequence[CheckedFile]) -> dict[str, Name]:
    """By key. The most frequent comes first, since that is usually the user."""
    spellings = Counter(
        side.name for file in files for game in file.games for side in _named_sides(game)
    )
    spellings.update(name for file in files for row in file.refused for name in row.players)
    first_spelling: dict[str, str] = {}
    games: Counter[str] = Counter()
    for text, count in spellings.items():
        first_spelling.setdefault(name_key(text), text)
        games[name_key(text)] += count
    return {key: Name(first_spelling[key], count) for key, count in games.most_common()}


def own_key(me: Player) -> str:
    """The key of the name that means "me". In a club the user is a name like any other."""
    return "" if me.log.is_club else me.key


def _named_sides(game: CheckedGame) -> Iterator[SideRecord]:
    return (side for side in game.record.sides if game.names_me or not side.me)


class Naming:
    """The user's word comes first, then the reader's, then the spellings that the log knows."""

    def __init__(self, me: Player, files: Sequence[CheckedFile], answers: Answers) -> None:
        self.names = names_in(files)
        self.targets: dict[str, str] = {}  # of the names that `apply` has met, by key
        self._opponents: set[str] = set()  # the keys of those who surely played the user
        self._me = me
        self._own_key = own_key(me)
        self._said_me = name_key(answers.me)
        self._opponent = answers.opponent
        self._mapped = answers.names
        self._key_of = functools.cache(name_key)
        self._guest_name = functools.cache(functools.partial(_guest_name, me))
        texts = [name.text for name in self.names.values()]
        found = resolve_names(me.log, texts)
        self._players = {name_key(text): player for text, player in found.items()}

    def apply(self, file: CheckedFile, remembered: Mapping[str, str]) -> CheckedFile:
        """The file with its players as the log will have them. The user's side keeps its name."""
        mapped = {**self._still_meant(remembered), **self._mapped}
        sides = (side for game in file.games for side in game.record.sides)
        is_said = self._said_me == NOBODY or (
            self._said_me != "" and any(self._key_of(side.name) == self._said_me for side in sides)
        )
        self._opponents.update(key for game in file.games for key in self._opponents_in(game))
        named = replace(file, games=[], refused=list(file.refused))
        for game in file.games:
            named_game = self._named(game, mapped, is_said=is_said)
            if named_game is not game and (twice := self._twice_in(named_game)):
                reason = _(
                    "%(first)s and %(second)s are now one player, who would play themselves."
                )
                first, second = (game.record.sides[seat].name for seat in twice[:2])
                reasons = [reason % {"first": first, "second": second}]
                named.refused.append(Refusal(game.where, reasons))
            else:
                named.games.append(named_game)
        for name in {name for row in file.refused for name in row.players}:
            self.targets.setdefault(self._key_of(name), self._target_outside_a_game(name, mapped))
        rename = functools.partial(self._name_outside_a_game, mapped=mapped)
        named.byes = [bye._replace(player=rename(bye.player)) for bye in file.byes]
        named.events = file.events and [event.renamed(rename) for event in file.events]
        return named

    def freed_spellings(self) -> list[str]:
        """The keys of the log's spellings that are a new player's name in these files."""
        return [
            key
            for key, player in self._players.items()
            if player.key != key and self._is_taken_as_written(key)
        ]

    def _is_taken_as_written(self, key: str) -> bool:
        target = self.targets.get(key, ME)
        return target != ME and self._key_of(player_of(target)) == key

    def _opponents_in(self, game: CheckedGame) -> list[str]:
        """Only where the user has said who they are, or needs no name."""
        if not game.names_me:
            return [self._key_of(side.name) for side in game.record.sides if not side.me]
        keys = [self._key_of(side.name) for side in game.record.sides]
        return [key for key in keys if key != self._said_me] if self._said_me in keys else []

    def _target_outside_a_game(self, name: str, mapped: Mapping[str, str]) -> str:
        key = self._key_of(name)
        if key == self._said_me:
            return ME
        if key in mapped:
            return self._followed(mapped[key], mapped)
        player = self._players.get(key)
        if player is None:
            return as_player(name)
        return ME if player.key == self._own_key else as_player(player.name)

    def _name_outside_a_game(self, name: str, mapped: Mapping[str, str]) -> str:
        target = self.targets.get(self._key_of(name)) or self._target_outside_a_game(name, mapped)
        return self._me.name if target == ME else player_of(target)

    def _still_meant(self, remembered: Mapping[str, str]) -> dict[str, str]:
        """A player may have been renamed since."""
        if not remembered:
            return {}
        texts = [player_of(target) for target in remembered.values() if target != ME]
        players = resolve_names(self._me.log, texts)
        now = {as_player(text): as_player(player.name) for text, player in players.items()}
        return {key: now.get(target, target) for key, target in remembered.items()}

    def _named(self, game: CheckedGame, mapped: Mapping[str, str], *, is_said: bool) -> CheckedGame:
        before = game.record.sides
        sides = list(before)
        warnings = []
        is_mapped = False
        for seat, side in enumerate(before):
            if side.me and not game.names_me:
                continue
            key = self._key_of(side.name)
            target = self._target(side, mapped, is_said=is_said)
            if target != ME and self._key_of(player_of(target)) == self._own_key:
                guest = self._as_guest(side.name, before)
                warning = _("%(name)s is your own name here, so this player is kept as %(guest)s.")
                warnings.append(warning % {"name": side.name, "guest": guest})
                target = as_player(guest)
            self.targets.setdefault(key, target)
            is_mapped = is_mapped or key in self._mapped
            name = side.name if target == ME else player_of(target)
            if side.me != (target == ME) or self._key_of(name) != key:
                sides[seat] = replace(side, name=name, me=target == ME)
        if self._opponent and game.is_move_record and any(side.me for side in sides):
            sides = [side if side.me else replace(side, name=self._opponent) for side in sides]
            is_mapped = True
        if tuple(sides) == before and not is_mapped:
            return game
        record = replace(game.record, sides=tuple(sides))
        warnings = [*game.warnings, *warnings]
        return replace(game, record=record, warnings=warnings, is_mapped=is_mapped)

    def _target(self, side: SideRecord, mapped: Mapping[str, str], *, is_said: bool) -> str:
        key = self._key_of(side.name)
        if key == self._said_me:
            return ME
        if key in mapped and not (mapped[key] == ME and self._said_me == NOBODY):
            return self._followed(mapped[key], mapped)
        if side.me and not is_said:
            return ME
        player = self._players.get(key)
        if player is None or player.key == key:
            return as_player(side.name)
        if player.key != self._own_key:
            return as_player(player.name)
        is_someone_else = key in self._opponents or self._said_me == NOBODY
        return as_player(side.name) if is_someone_else else ME

    def _followed(self, target: str, mapped: Mapping[str, str]) -> str:
        """A name may be mapped to another name in the files, which is mapped in its turn."""
        if target == ME:
            return ME
        key = self._key_of(player_of(target))
        if key in (self._said_me, self._own_key):
            return ME
        return mapped.get(key, target)

    def _as_guest(self, name: str, sides: Sequence[SideRecord]) -> str:
        """Where the user has another name, someone with the user's name is someone else."""
        guest = self._guest_name(name)
        is_taken = name_key(guest) in {name_key(side.name) for side in sides}
        return f"{guest} 2" if is_taken else guest

    def _twice_in(self, game: CheckedGame) -> list[int]:
        """The seats that one player would have."""
        keys = [self._me.key if s.me else self._key_of(s.name) for s in game.record.sides]
        return [seat for seat, key in enumerate(keys) if keys.count(key) > 1]


def _guest_name(me: Player, name: str) -> str:
    """As an earlier import put it, in whatever language that was."""
    names = []
    for language in (translation.get_language(), *dict(settings.LANGUAGES)):
        with translation.override(language):
            names.append(_("%(name)s (guest)") % {"name": name[: MAX_NAME_LENGTH - 20]})
    return next((n for n in names if me.log.players.filter(key=name_key(n)).exists()), names[0])
