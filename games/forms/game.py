import datetime
import json
from functools import cached_property
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.formats.game_json import events_as_json, events_from_json
from games.forms.armies import ArmyChoices, ArmyField, army_text
from games.forms.base import NAME_INPUT, SHARED_FIELDS, RecordForm
from games.forms.chosen_setup import ChosenSetupField, SetupsOfForm, own_setup
from games.forms.losses import LossFields
from games.forms.numbers import WholeNumberField
from games.forms.setup_picker import SetupPicker
from games.rules import (
    RULESETS,
    Army,
    Colour,
    Ending,
    Event,
    GameRecord,
    HouseRule,
    Problem,
    Rank,
    Result,
    SideRecord,
)
from games.rules.events import MAX_EVENTS
from games.rules.rulesets import OTHER_EDITION
from games.setups.offered import offered_by_army
from games.wording.labels import (
    COLOUR_NAMES,
    ENDING_NAMES,
    RULESET_NAMES,
)
from players.forms import NameField
from players.models import Player
from players.names import name_key

_ARMY_FIELDS = ("army", "opponent_army")  # by seat


class GameForm(RecordForm):
    """A game of two, as its first player saw it."""

    player = NameField(
        label=_("First player"),
        required=False,
        help_text=_("Leave it empty for your own game."),
        widget=forms.TextInput(NAME_INPUT),
    )
    opponent = NameField(
        label=_("Opponent"),
        error_messages={"required": _("Who was the opponent?")},
        widget=forms.TextInput(NAME_INPUT),
    )
    result = forms.ChoiceField(
        label=_("Who won?"),
        choices=[(Result.WIN, _("I won")), (Result.DRAW, _("Draw")), (Result.LOSS, _("I lost"))],
        error_messages={"required": _("Choose who won, or a draw.")},
        widget=forms.RadioSelect,
    )
    ending = forms.ChoiceField(
        label=_("How did it end?"),
        choices=ENDING_NAMES,
        required=False,
        initial=Ending.UNKNOWN,
        widget=forms.RadioSelect,
    )
    ruleset = forms.ChoiceField(label=_("Ruleset"), choices=RULESET_NAMES, required=False)
    edition = NameField(
        label=_("Which edition?"),
        required=False,
        help_text=_("Such as Legends or Junior. Its result is kept, and no pieces."),
    )
    army = ArmyField(label=_("My army"))
    opponent_army = ArmyField(label=_("Opponent’s army"))
    setup = ChosenSetupField()
    # What was chosen when the form opened. An edit changes the set-up only if the two differ, since
    # the user may have chosen one on the game's page meanwhile.
    setup_at_first = forms.CharField(required=False, widget=forms.HiddenInput)
    colour = forms.ChoiceField(
        label=_("My colour"),
        choices=[*COLOUR_NAMES.items(), ("", _("Not sure"))],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
    moves = WholeNumberField(label=_("Moves"), help_text=_("Both players’ together."))
    strikes = forms.CharField(required=False, max_length=200 * MAX_EVENTS, widget=forms.HiddenInput)
    forget_strikes = forms.BooleanField(
        label=_("Forget the recorded strikes and moves"),
        help_text=_("Needed to change the pieces, which otherwise follow from those."),
        required=False,
    )
    page = "games/form.html"
    incomplete = _("A game needs an opponent and a result.")
    offered_rules = tuple(rule for rule in HouseRule if rule is not HouseRule.PRIVATE_ATTACKS)

    def __init__(self, data: Any = None, *, me: Player, **kwargs: Any) -> None:
        super().__init__(data, me=me, **kwargs)
        before = self.before
        self.lost_pieces = LossFields(self, "lost")
        self.captured_pieces = LossFields(self, "captured")
        self.losses = (self.lost_pieces, self.captured_pieces)  # by seat
        for fields in self.losses:
            fields.add_to_form()
        self.army_choices = ArmyChoices(me.log, before)
        # The user's own side comes first in the form, and goes back to its seat when saved.
        self._is_swapped = bool(before and before.sides[1].me)
        self.initial = self._initial(before) | dict(self.initial)

    def clean_strikes(self) -> tuple[Event, ...]:
        try:
            return events_from_json(json.loads(self.cleaned_data["strikes"] or "[]"))
        except (ValueError, RecursionError):
            raise forms.ValidationError(_("The tracked strikes cannot be read.")) from None

    @property
    def record(self) -> GameRecord:
        seen = self._as_seen()
        return seen.swapped() if self._is_swapped else seen

    @cached_property
    def setup_picker(self) -> SetupPicker:
        if self.is_bound:
            self.is_valid()  # so that there is cleaned data
            record = self._without_setups()
        else:
            record = self.before or self._as_begun()
        chosen = self["setup"].value()
        if chosen is None:
            chosen = self.initial.get("setup", "")
        played = own_setup(self.before) if self.before else None
        # A move record has both set-ups already.
        offered = {} if record.board else offered_by_army(self.me, self.game)
        return SetupPicker(self.me, record, offered, chosen, game=self.game, played=played)

    @property
    def is_about_others(self) -> bool:
        """Whether the first player is likely to be someone else than the user."""
        return bool(self["player"].value() or self.initial.get("kept_score"))

    @property
    def has_strikes(self) -> bool:
        return bool(self["strikes"].value() or (self.before and self.before.board))

    @property
    def setting(self) -> list[str]:
        """What the folded part of the form holds, so that a default is never out of sight."""
        day = self["date"].value()
        day = date_format(day, "SHORT_DATE_FORMAT") if isinstance(day, datetime.date) else day
        ruleset = self["ruleset"].value() or "classic"
        edition = self["edition"].value() if ruleset == OTHER_EDITION else ""
        words = [day, edition or RULESET_NAMES.get(ruleset)]
        words += [option["name"] for option in self.house_rule_options if option["is_chosen"]]
        words += [self["place"].value(), self["event"].value()]
        return [str(word) for word in words if word]

    @property
    def has_folded_errors(self) -> bool:
        folded = {*SHARED_FIELDS, "ruleset", "edition", "house_rules", "moves"}
        return bool(folded & self.errors.keys())

    def _as_seen(self) -> GameRecord:
        return self._setups().record

    def _check_beside_the_rules(self) -> None:
        if fault := self._setups().fault:
            self.add_error("setup", fault)

    def _further_questions(self) -> list[str]:
        return self._setups().questions

    def _setups(self) -> SetupsOfForm:
        before = self.before.swapped() if self.before and self._is_swapped else self.before
        # A draft from before there were set-ups has no such field, and changes none.
        is_chosen = "setup" in self.data and (
            not before or self.data["setup"] != self.data.get("setup_at_first")
        )
        setups = SetupsOfForm(self._without_setups(), before)
        if is_chosen:
            setups.choose(self.cleaned_data.get("setup"))
        return setups

    def _as_begun(self) -> GameRecord:
        """The players and armies that the form for a new game opens with."""
        player = self.initial.get("player") or self.me.name
        army = ArmyField().clean(self.initial.get("army"))
        first = SideRecord(player, Result.DRAW, me=player == self.me.name, army=army)
        second = SideRecord(self.initial.get("opponent", ""), Result.DRAW)
        return GameRecord(sides=(first, second), ruleset=self.initial.get("ruleset", "classic"))

    def _without_setups(self) -> GameRecord:
        data = self.cleaned_data
        result = Result(data.get("result") or Result.DRAW)
        colour = Colour(data["colour"]) if data.get("colour") else None
        player = data.get("player") or self.me.name
        opponent = data.get("opponent", "")
        other_colour = colour.opposite if colour else None
        ruleset = data.get("ruleset") or "classic"
        # The page hides what does not fit the ruleset, and that may still hold something.
        has_armies = RULESETS[ruleset].has_board
        army, opponent_army = (data.get(name) if has_armies else None for name in _ARMY_FIELDS)
        sides = (
            self._side(player, result, colour, self.lost_pieces, army),
            self._side(
                opponent, result.opposite, other_colour, self.captured_pieces, opponent_army
            ),
        )
        return GameRecord(
            sides=sides,
            ruleset=ruleset,
            edition=data.get("edition", "") if ruleset == OTHER_EDITION else "",
            ending=Ending(data.get("ending") or Ending.UNKNOWN),
            moves=data.get("moves"),
            strikes=() if data.get("forget_strikes") else data.get("strikes", ()),
            board=None if data.get("forget_strikes") or not self.before else self.before.board,
            **self._details(),
        )

    def _side(
        self,
        name: str,
        result: Result,
        colour: Colour | None,
        losses: LossFields,
        army: Army | None,
    ) -> SideRecord:
        is_me = name_key(name) == self.me.key
        return SideRecord(name, result, colour, losses.cleaned(), me=is_me, army=army)

    def _follows_from_a_gap(self, problem: Problem) -> bool:
        needs_result = problem.field == "ending" or (
            problem.field == "lost" and "limit" not in problem.values
        )
        return needs_result and "result" not in self.cleaned_data

    def _field_of(self, problem: Problem) -> str | None:
        if problem.field == "lost":
            rank = problem.values.get("rank")
            return self.losses[problem.side or 0].name(rank if isinstance(rank, Rank) else None)
        if problem.field == "army":
            return _ARMY_FIELDS[problem.side or 0]
        if problem.field == "name":
            return "opponent" if problem.side else "player"
        return problem.field if problem.field in self.fields else None

    def _initial(self, record: GameRecord | None) -> dict[str, Any]:
        if record is None:
            return {}
        record = record.swapped() if self._is_swapped else record
        first, second = record.sides
        initial: dict[str, Any] = {
            "player": "" if first.me else first.name,
            "opponent": second.name,
            "result": first.result,
            "colour": first.colour or "",
            "army": army_text(first.army),
            "opponent_army": army_text(second.army),
            "strikes": json.dumps(events_as_json(record.strikes)) if record.strikes else "",
        }
        initial["setup"] = initial["setup_at_first"] = str(own_setup(record) or "")
        for name in ("ruleset", "edition", "ending", "moves"):
            initial[name] = getattr(record, name)
        for fields, side in zip(self.losses, (first, second), strict=True):
            lost = None if side.lost is None else dict(side.lost)
            if lost and record.ending is Ending.FLAG and lost.get(Rank.FLAG) == 1:
                # Saving adds the captured flag again. Left in the form, it would be refused as
                # soon as the user corrected who won.
                del lost[Rank.FLAG]
            initial |= fields.initial(lost)
        return initial
