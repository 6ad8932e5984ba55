"""The form for a new event, and its settings afterwards."""

import uuid
from itertools import count
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.forms.base import house_rule_options
from games.forms.defaults import game_defaults
from games.forms.numbers import WholeNumberField
from games.rules import GameRecord, HouseRule, Result, SideRecord
from games.rules.validation import EARLIEST_DATE, MAX_LENGTHS, validate
from games.wording.labels import HOUSE_RULE_NAMES, RULESET_NAMES
from games.wording.problems import explain
from players.forms import NameField
from players.models import Log, Player
from stratego_stats.tournaments.engine.history import MOST_ROUNDS, System
from stratego_stats.tournaments.entrant_forms import EntrantsForm
from stratego_stats.tournaments.models import SYSTEM_NAMES, Event
from stratego_stats.tournaments.plans import Plan, plan_for
from stratego_stats.tournaments.state import EventState

POINTS = ("points_win", "points_draw", "points_loss")
MOST_POINTS = 1000
MOST_MINUTES = 600
LARGEST_FAMILY_TICKED = 6
_HOUSE_RULES = [rule for rule in HouseRule if rule is not HouseRule.PRIVATE_ATTACKS]


def _day(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        error_messages={"invalid": _("That is not a day of the calendar. Write it as 2024-03-09.")},
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        **options,
    )


class EventForm(forms.Form):
    use_required_attribute = False

    name = NameField(
        label=_("Name"),
        max_length=MAX_LENGTHS["event"],
        error_messages={"required": _("Give the tournament a name.")},
    )
    system = forms.ChoiceField(
        label=_("System"),
        help_text=_(
            "In a round robin everyone plays everyone. Swiss needs fewer rounds, since winners "
            "meet winners."
        ),
        choices=SYSTEM_NAMES,
        required=False,
        widget=forms.RadioSelect,
    )
    planned_rounds = WholeNumberField(
        label=_("Rounds"),
        help_text=_("Leave it empty for the suggested number."),
        min_value=1,
        max_value=MOST_ROUNDS,
    )
    seeding = forms.ChoiceField(
        label=_("The first round is paired"),
        choices=Event.Seeding,
        required=False,
        widget=forms.RadioSelect,
    )
    round_minutes = WholeNumberField(
        label=_("Minutes a round"),
        help_text=_("Leave it empty to play without a clock."),
        min_value=1,
        max_value=MOST_MINUTES,
    )
    first_day = _day(_("Date"))
    last_day = _day(_("Last day"), help_text=_("If it takes more than one."))
    points_win = WholeNumberField(label=_("Points for a win"), min_value=0)
    points_draw = WholeNumberField(label=_("For a draw"), min_value=0)
    points_loss = WholeNumberField(label=_("For a loss"), min_value=0)
    ruleset = forms.ChoiceField(label=_("Ruleset"), choices=RULESET_NAMES, required=False)
    house_rules = forms.MultipleChoiceField(
        label=_("House rules"), choices=HOUSE_RULE_NAMES, required=False
    )

    plan: Plan | None = None

    @property
    def house_rule_options(self) -> list[dict[str, Any]]:
        return house_rule_options(_HOUSE_RULES, chosen=self["house_rules"].value() or [])

    @property
    def has_error_in_plan(self) -> bool:
        return bool(self.errors.keys() & {"system", "planned_rounds", "seeding", "round_minutes"})

    @property
    def has_error_in_rules(self) -> bool:
        folded = {"first_day", "last_day", "ruleset", "house_rules", *POINTS}
        return bool(self.errors.keys() & folded)

    @property
    def settings(self) -> dict[str, Any]:
        """The fields of the event."""
        data = self.cleaned_data
        as_typed = ("name", "seeding", "round_minutes", "first_day", "ruleset", *POINTS)
        return {name: data[name] for name in as_typed} | {
            "last_day": data["last_day"] or data["first_day"],
            "house_rules": " ".join(sorted(set(data["house_rules"]))),
        }

    def _check_settings(self) -> None:
        data = self.cleaned_data
        for name in ("seeding", "first_day", "ruleset", *POINTS):
            if name not in self.errors and data.get(name) in (None, ""):
                data[name] = self.initial[name]
        self._check_days()
        if not self.errors.keys() & POINTS:
            self._check_points()
        if not self.errors.keys() & {"ruleset", "house_rules"}:
            self._check_house_rules()

    def _check_days(self) -> None:
        first = self.cleaned_data.get("first_day")
        last = self.cleaned_data.get("last_day")
        if first and first < EARLIEST_DATE:
            self.add_error("first_day", _("That is too long ago. Check the year."))
        elif last and first and last < first:
            self.add_error("last_day", _("The last day cannot be before the first."))
        elif last and not first and "first_day" not in self.errors:
            self.add_error("first_day", _("Give the first day too."))

    def _check_points(self) -> None:
        win, draw, loss = (self.cleaned_data[name] for name in POINTS)
        if not loss <= draw <= win <= MOST_POINTS:
            message = _("A win is worth most and a loss least, and none more than 1,000.")
            self.add_error("points_win", message)

    def _check_house_rules(self) -> None:
        """The rules judge a game as it would be played here, so that no result is refused later."""
        record = GameRecord(
            sides=(SideRecord("A", Result.WIN), SideRecord("B", Result.LOSS)),
            ruleset=self.cleaned_data["ruleset"],
            house_rules=frozenset(map(HouseRule, self.cleaned_data["house_rules"])),
        )
        for problem in validate(record, today=timezone.localdate()):
            if problem.field == "house_rules":
                self.add_error("house_rules", explain(problem, record))

    def _refuse_rounds(self, plan: Plan) -> None:
        message = ngettext(
            "With this system, %(players)d players can play %(count)d round at most.",
            "With this system, %(players)d players can play %(count)d rounds at most.",
            plan.most_rounds,
        )
        values = {"players": plan.players, "count": plan.most_rounds}
        self.add_error("planned_rounds", message % values)


class NewEventForm(EntrantsForm, EventForm):
    token = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, me: Player) -> None:
        super().__init__(data, me=me, initial=_defaults(me))
        self.fields["system"].choices = {"": _("Suggested"), **SYSTEM_NAMES}  # type: ignore[attr-defined]
        if me.log.is_family and len(self._offered) <= LARGEST_FAMILY_TICKED:
            self.initial["players"] = [player.pk for player in self._offered]

    def clean(self) -> None:
        super().clean()
        self._check_settings()
        if len(self.chosen_names) >= 2:
            self._make_plan()
        elif not self.open_questions and not self.errors.keys() & {"players", "names"}:
            self.add_error("names", _("Choose at least two players. More can join later."))

    @property
    def settings(self) -> dict[str, Any]:
        assert self.plan  # noqa: S101 (a valid form has one)
        planned = {"system": self.plan.system.value, "planned_rounds": self.plan.planned_rounds}
        return super().settings | planned

    @property
    def event_key(self) -> uuid.UUID:
        """The same form sent twice is one event; sent again with other content, it is another."""
        sent = [self[name].data for name in self.base_fields]
        return uuid.uuid5(self.me.log.club.uuid, ascii(sent))

    def _make_plan(self) -> None:
        system = self.cleaned_data.get("system")
        rounds = self.cleaned_data.get("planned_rounds")
        plan = plan_for(len(self.chosen_names), System(system) if system else None, rounds)
        if plan.players > plan.system.most_players:
            message = _("This system has room for %(most)d players, and you have %(count)d.")
            values = {"most": plan.system.most_players, "count": plan.players}
            self.add_error("system", message % values)
        elif plan.rounds > plan.most_rounds:
            self._refuse_rounds(plan)
        else:
            self.plan = plan


class SettingsForm(EventForm):
    def __init__(self, data: Any = None, *, state: EventState) -> None:
        event = state.event
        initial = {name: getattr(event, name) for name in self.base_fields}
        initial["house_rules"] = event.house_rules.split()
        if event.last_day == event.first_day:
            initial["last_day"] = None
        super().__init__(data, initial=initial)
        self._state = state
        if state.rounds:
            del self.fields["seeding"]
            self.fields["ruleset"].help_text = _("Games that are played already keep their rules.")

    def clean(self) -> None:
        self._check_settings()
        if not self.errors.keys() & {"system", "planned_rounds"}:
            self._plan_rounds()

    @property
    def settings(self) -> dict[str, Any]:
        planned = {name: self.cleaned_data[name] for name in ("system", "planned_rounds")}
        return super().settings | planned

    def _plan_rounds(self) -> None:
        data = self.cleaned_data
        event = self._state.event
        paired = len(self._state.rounds)
        data["system"] = data["system"] or event.system
        is_new_system = data["system"] != event.system
        is_as_planned = data["planned_rounds"] == event.planned_rounds
        if is_new_system and is_as_planned and not self._state.is_finished:
            data["planned_rounds"] = None  # that number was for the former system
        rounds = data["planned_rounds"]
        plan = plan_for(len(self._state.entrants), System(data["system"]), rounds)
        # Rounds that are left as they were do not stand in the way of other changes.
        is_changed = is_new_system or not is_as_planned
        if rounds is None and plan.system is System.SWISS:
            data["planned_rounds"] = max(plan.rounds, paired, 1)
        elif rounds and is_changed and rounds > max(plan.most_rounds, paired):
            self._refuse_rounds(plan)


def _defaults(me: Player) -> dict[str, Any]:
    """The club's points, and the rules of its last event or else of its last game."""
    last_game = game_defaults(me)
    defaults = {
        "token": uuid.uuid4().hex,
        "name": _free_name(me.log),
        "system": "",
        "seeding": Event.Seeding.RATING.value,
        "first_day": timezone.localdate(),
        "ruleset": last_game.get("ruleset", "classic"),
        "house_rules": last_game.get("house_rules", []),
        **{name: getattr(me.log.club, name) for name in POINTS},
    }
    if last := me.log.events.filter(imported_by=None).order_by("pk").last():
        defaults |= {name: getattr(last, name) for name in ("ruleset", "seeding", "round_minutes")}
        defaults["house_rules"] = last.house_rules.split()
    return defaults


def _free_name(log: Log) -> str:
    name = _("Tournament of %(day)s") % {"day": date_format(timezone.localdate(), "j F Y")}
    taken = set(log.events.filter(name__startswith=name).values_list("name", flat=True))
    if name not in taken:
        return name
    return next(free for number in count(2) if (free := f"{name} ({number})") not in taken)
