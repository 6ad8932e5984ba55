from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.forms.base import NAME_INPUT, SHARED_FIELDS, RecordForm
from games.forms.losses import LossFields
from games.forms.numbers import WholeNumberField
from games.rules import (
    DECK_OPTIONS,
    Ending,
    GameRecord,
    Problem,
    Rank,
    Result,
    SideRecord,
    WinCondition,
)
from games.rules.deck import MOST_PLAYERS
from games.wording.labels import WIN_CONDITION_NAMES
from players.forms import NameField
from players.models import Player
from players.names import name_key

_NAMES_IN_A_GAME_OF_TWO = {"name_0": "player", "name_1": "opponent"}


@dataclass(frozen=True)
class Seat:
    name: forms.BoundField
    flags: forms.BoundField
    won: forms.BoundField
    losses: LossFields

    @property
    def is_used(self) -> bool:
        typed = (
            str(field.value() or "").strip(" 0") for field in (self.name, self.flags, self.won)
        )
        return any(typed) or self.losses.is_used


class PartyForm(RecordForm):
    """A game of the card deck between three or more players."""

    route = "new_party"
    page = "games/party.html"
    incomplete = _("Choose what ended the game.")
    offered_rules = DECK_OPTIONS

    win_condition = forms.ChoiceField(
        label=_("What ended the game?"),
        choices=WIN_CONDITION_NAMES,
        error_messages={"required": incomplete},
        widget=forms.RadioSelect,
    )
    flags_agreed = WholeNumberField(
        label=_("Flags agreed on"),
        help_text=_("For “Most flags”: after how many in all the game was to end."),
    )

    def __init__(
        self, data: Any = None, *, me: Player, before: GameRecord | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, me=me, before=before, **kwargs)
        self.seats = [self._add_seat(number) for number in range(MOST_PLAYERS)]
        for seat, name in _NAMES_IN_A_GAME_OF_TWO.items():
            self.fields[seat].widget.attrs["data-carried-from"] = name
        if before:
            self.initial = self._initial(before) | dict(self.initial)

    @staticmethod
    def carried_over(typed: QueryDict) -> dict[str, Any]:
        """What was typed in the form for two, before it turned out that more played."""
        initial: dict[str, Any] = {name: typed.get(name) for name in SHARED_FIELDS}
        initial["house_rules"] = typed.getlist("house_rules")
        for seat, name in _NAMES_IN_A_GAME_OF_TWO.items():
            if typed.get(name):
                initial[seat] = typed[name]
        return initial

    @property
    def uses_further_seats(self) -> bool:
        return any(seat.is_used for seat in self.seats[4:])

    def clean(self) -> None:
        if len(self._taken_seats()) < 3:
            raise forms.ValidationError(
                _("Name three players or more. A game of two has its own form.")
            )
        super().clean()

    def _add_seat(self, number: int) -> Seat:
        label = _("Player %(number)d") % {"number": number + 1}
        fields = {
            f"name_{number}": NameField(
                label=label, required=False, widget=forms.TextInput(NAME_INPUT)
            ),
            f"flags_{number}": WholeNumberField(label=_("Flags")),
            f"won_{number}": forms.BooleanField(label=_("Won"), required=False),
        }
        self.fields.update(fields)
        losses = LossFields(self, f"lost_{number}")
        losses.add_to_form()
        name, flags, won = (self[key] for key in fields)
        return Seat(name, flags, won, losses)

    def _initial(self, record: GameRecord) -> dict[str, Any]:
        initial: dict[str, Any] = {
            "win_condition": record.win_condition,
            "flags_agreed": record.flags_agreed,
        }
        for seat, side in zip(self.seats, record.sides, strict=False):
            initial[seat.name.name] = side.name
            initial[seat.flags.name] = side.flags_taken
            initial[seat.won.name] = side.result is not Result.LOSS
            initial |= seat.losses.initial(side.lost)
        return initial

    def _taken_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_used]

    def _as_seen(self) -> GameRecord:
        data = self.cleaned_data
        seats = self._taken_seats()
        winners = [seat for seat in seats if data[seat.won.name]]
        ahead = Result.DRAW if len(winners) > 1 else Result.WIN
        condition = WinCondition(data["win_condition"]) if "win_condition" in data else None
        return GameRecord(
            sides=tuple(
                SideRecord(
                    name=(name := data.get(seat.name.name, "")),
                    result=ahead if data[seat.won.name] else Result.LOSS,
                    lost=seat.losses.cleaned(),
                    me=name_key(name) == self.me.key,
                    flags_taken=self._flags(seat, condition),
                )
                for seat in seats
            ),
            ruleset="dvorak",
            ending=Ending.FLAG,
            moves=self.before.moves if self.before else None,
            win_condition=condition,
            flags_agreed=data.get("flags_agreed") if condition is WinCondition.MOST_FLAGS else None,
            **self._details(),
        )

    def _flags(self, seat: Seat, condition: WinCondition | None) -> int:
        """As typed. Left empty, it is 1 for the winner of "first flag" and 0 for anyone else."""
        typed: int | None = self.cleaned_data.get(seat.flags.name)
        took_the_one = condition is WinCondition.FIRST_FLAG and self.cleaned_data[seat.won.name]
        if typed is not None:
            return typed
        return 1 if took_the_one else 0

    def _follows_from_a_gap(self, problem: Problem) -> bool:
        unreadable = any(seat.flags.name not in self.cleaned_data for seat in self.seats)
        return unreadable and problem.field == "sides"

    def _field_of(self, problem: Problem) -> str | None:
        if problem.side is None:
            return problem.field if problem.field in self.fields else None
        seat = self._taken_seats()[problem.side]
        rank = problem.values.get("rank")
        if problem.field == "lost":
            return seat.losses.name(rank if isinstance(rank, Rank) else None)
        return (seat.flags if problem.field == "flags_taken" else seat.name).name
