"""The preview's part about names: who the user is, and who everyone else is."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from games.importing.answers import ME, NOBODY, Answers, as_player, name_field, player_of
from games.importing.checking import CheckedFile
from games.importing.naming import Name, own_key
from games.importing.planning import Proposal
from players.models import Player
from players.names import MAX_NAME_LENGTH, name_key
from players.near_names import digits_of, letters_of, meant_by

_MOST_NAMES = 300
# Only so many names get a list to choose from, of so many players. Any other can be typed.
_MOST_LISTED = 40
_MOST_OFFERED = 40
_MOST_SUGGESTED = 3
_SHORTEST_NICKNAME = 3


def names_preview(
    me: Player, proposal: Proposal, answers: Answers, fields: dict[str, str]
) -> dict[str, Any] | None:
    naming = proposal.naming
    names = dict(list(naming.names.items())[:_MOST_NAMES])
    own = [key for key in names if naming.targets.get(key) == ME]
    mapped = answers.names
    said_key = name_key(answers.me)
    main = said_key if said_key in own else next((key for key in own if key not in mapped), "")
    fields["me"] = names[main].text if main else answers.me and NOBODY
    fields["opponent"] = answers.opponent
    if not names:
        return None

    files = [plan.file for plan in proposal.plans]
    needs_no_seat = me.log.is_club or answers.me == NOBODY
    is_seated = needs_no_seat or bool(own) or any(file.names_me for file in files)
    records = [file for file in files if file.is_move_record]
    has_two_seats = _have_two_seats(records)
    is_unseated = any(map(_lacks_the_user, files))
    reds = {file.games[0].record.sides[0].name for file in records}
    others = {key: name for key, name in names.items() if key != main}
    rows = _Rows(me, others, naming.targets, answers)
    listed = [] if has_two_seats and main and len(names) == 2 else rows.listed()
    fields.update({row["field"]: row["value"] for row in listed})
    needs_a_look = any(row["is_mapped"] or (row["near"] and is_seated) for row in listed)
    is_one_sided = any(file.has_only_opponents for file in files)
    return {
        "all": [name.text for name in names.values()],
        "me": fields["me"],
        "asks_who": not me.log.is_club and (bool(main or answers.me) or is_unseated),
        "likely": [] if is_seated or has_two_seats else _likely_the_user(me, names),
        "red": reds.pop() if has_two_seats and len(reds) == 1 else "",
        "asks_opponent": has_two_seats and bool(main),
        "opponent": answers.opponent,
        "count": len(naming.names) - bool(main),
        "rows": listed,
        "is_open": needs_a_look or (me.log.is_club and (has_two_seats or is_one_sided)),
        "has_more": len(others) > _MOST_LISTED or len(rows.known) > _MOST_OFFERED,
        "known": list(dict.fromkeys([me.name, *rows.known.values()])),
    }


def _lacks_the_user(file: CheckedFile) -> bool:
    has_players = bool(file.games) or any(row.players for row in file.refused)
    return has_players and not file.names_me and not file.has_only_opponents


def _have_two_seats(records: Sequence[CheckedFile]) -> bool:
    """As Player 1 and Player 2."""
    names = {side.name for file in records for side in file.games[0].record.sides}
    return len(names) == 2


def _likely_the_user(me: Player, names: Mapping[str, Name]) -> list[str]:
    """Names like the user's own come first, and then those with the most games."""
    own = letters_of(me.name)
    texts = [name.text for name in names.values()]
    texts.sort(key=lambda text: not _is_short_for(letters_of(text), own))
    return texts[:_MOST_SUGGESTED]


class _Rows:
    def __init__(
        self, me: Player, names: Mapping[str, Name], targets: Mapping[str, str], answers: Answers
    ) -> None:
        self._me = me
        self._names = names
        self._targets = targets
        self._mapped = answers.names
        self._own_key = own_key(me)
        others = me.log.players.exclude(key=self._own_key)
        regulars_first = others.annotate(games=Count("sides")).order_by("-games", "key")
        self.known = dict(regulars_first.values_list("key", "name")[:_MOST_NAMES])
        self._taken = set(me.log.players.values_list("key", flat=True))

    def listed(self) -> list[dict[str, Any]]:
        """Those that may need a look come first."""
        near = self._near_misses()
        keys = sorted(self._names, key=lambda key: not (near.get(key) or key in self._mapped))
        return [self._row(key, near.get(key, "")) for key in keys[:_MOST_LISTED]]

    def _near_misses(self) -> dict[str, str]:
        """For a name that would be a new player: a like one that is known, or more frequent."""
        candidates = {letters_of(name): name for name in (*self.known.values(), self._me.name)}
        for key, target in self._targets.items():
            if target == ME:
                candidates[letters_of(key)] = self._me.name
        near = {}
        for key, name in self._names.items():
            is_new = key not in self._taken and self._targets.get(key) != ME
            if is_new and name_key(player_of(self._target(key))) == key:
                if alike := _closest(letters_of(key), list(candidates)):
                    near[key] = candidates[alike]
                candidates.setdefault(letters_of(key), name.text)
        return near

    def _target(self, key: str) -> str:
        return self._targets.get(key) or as_player(self._names[key].text)

    def _row(self, key: str, near: str) -> dict[str, Any]:
        name = self._names[key]
        options = {as_player(self._free(name.text)): _("A new player")}
        if self._own_key:
            options[ME] = _("Me")
        known = list(self.known.values())[:_MOST_OFFERED]
        new = [other.text for other in self._names.values()][:_MOST_OFFERED]
        target = self._target(key)
        meant = "" if target == ME else player_of(target)
        offered = {name_key(player_of(value)): value for value in options if value != ME}
        for player in (near, self.known.get(key, ""), *known, *new, meant):
            if player and name_key(player) not in (*offered, self._own_key):
                offered[name_key(player)] = as_player(player)
                options[as_player(player)] = player
        return {
            "field": name_field(name.text),
            "value": offered.get(name_key(meant), ME),
            "name": name.text,
            "games": name.games,
            "near": near,
            "near_is_me": bool(self._own_key) and near == self._me.name,
            "is_mapped": key in self._mapped or name_key(meant) != key,
            "options": list(options.items()),
        }

    def _free(self, name: str) -> str:
        """The name that a new player of that name would get."""
        free = name
        number = 1
        while name_key(free) in self._taken:
            number += 1
            free = f"{name[: MAX_NAME_LENGTH - 6]} ({number})"
        return free


def _closest(name: str, candidates: Sequence[str]) -> str:
    """Player 1 is no misspelling of Player 2."""
    digits = digits_of(name)
    possible = [candidate for candidate in candidates if digits_of(candidate) == digits]
    close = difflib.get_close_matches(name, possible, n=1, cutoff=0.75)
    if close:
        return close[0]
    return meant_by(name, possible) or next((c for c in possible if _is_short_for(name, c)), "")


def _is_short_for(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return len(short) >= _SHORTEST_NICKNAME and long.startswith(short)
