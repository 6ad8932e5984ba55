"""The system and the number of rounds that suit a field."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from stratego_stats.tournaments.engine.history import MOST_ROUNDS, System

_LARGEST_SUGGESTED_ROUND_ROBIN = 6  # five rounds, which still fit in a day


class Plan(NamedTuple):
    system: System
    players: int
    rounds: int

    @property
    def most_rounds(self) -> int:
        return min(self.system.most_rounds(self.players), MOST_ROUNDS)

    @property
    def planned_rounds(self) -> int | None:
        """None lets a whole round robin grow and shrink with its field."""
        is_whole = self.system is not System.SWISS and self.rounds == self.most_rounds
        return None if is_whole else self.rounds

    def __str__(self) -> str:
        players = ngettext("%(count)d player", "%(count)d players", self.players)
        rounds = ngettext("%(count)d round", "%(count)d rounds", self.rounds)
        size = f"{players % {'count': self.players}}, {rounds % {'count': self.rounds}}"
        return f"{size}. {self._in_words()}"

    def _in_words(self) -> str:
        if self.system is System.SWISS:
            return _("Swiss: each round you meet someone with about your score.")
        if self.rounds < self.most_rounds:
            return _("A round robin that stops early.")
        if self.system is System.ROUND_ROBIN:
            return _("Everyone plays everyone.")
        return _("Everyone plays everyone twice.")


def plan_for(players: int, system: System | None = None, rounds: int | None = None) -> Plan:
    """With a suggestion for whatever the organiser has left open."""
    system = system or _suggested_system(players, rounds)
    return Plan(system, players, rounds or system.suggested_rounds(players))


def _suggested_system(players: int, rounds: int | None) -> System:
    for_all_to_meet = System.ROUND_ROBIN.most_rounds(players)
    if players > _LARGEST_SUGGESTED_ROUND_ROBIN or (rounds and rounds < for_all_to_meet):
        return System.SWISS
    if rounds is None:
        return System.DOUBLE_ROUND_ROBIN if players == 2 else System.ROUND_ROBIN
    return System.DOUBLE_ROUND_ROBIN if rounds > for_all_to_meet else System.ROUND_ROBIN
