"""Which games a page is about. The list, the dashboards and shared links all filter here."""

import datetime
from collections.abc import Callable, Container, Mapping
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.event_names import event_names, spellings_of_event
from games.forms.numbers import WholeNumberField
from games.handicaps import handicap_games
from games.models import Game, GameQuerySet, Side
from games.rules.validation import MAX_COUNTS
from games.wording import Words
from games.wording.labels import COLOUR_NAMES, ENDING_NAMES, RESULT_NAMES, RULESET_NAMES
from players.caching import derived
from players.forms import NameField
from players.models import Player
from players.names import name_key
from players.spellings import resolve_names

Day = datetime.date
WITHOUT = "without"  # the value of `handicap` that leaves such games out
EVENTS_SUGGESTED = 200


class Period(NamedTuple):
    label: Words
    first_and_last_day: Callable[[Day], tuple[Day, Day]]  # given today


PERIODS = {
    "month": Period(_("This month"), lambda today: (today.replace(day=1), today)),
    "90days": Period(_("Last 90 days"), lambda today: (today - datetime.timedelta(89), today)),
    "year": Period(_("This year"), lambda today: (Day(today.year, 1, 1), today)),
    "12months": Period(_("Last 12 months"), lambda today: (today - datetime.timedelta(364), today)),
    "last_year": Period(
        _("Last year"),
        lambda today: (Day(today.year - 1, 1, 1), Day(today.year - 1, 12, 31)),
    ),
}


def _choice(label: Words, choices: Mapping[Any, Words], any_label: Words) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices={"": any_label, **choices},
        required=False,
        error_messages={"invalid_choice": _("“%(value)s” is not one of the choices.")},
    )


def _day(label: Words) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


def _name(label: Words, placeholder: Words, suggestions: str = "known-players") -> NameField:
    attrs = {"list": suggestions, "autocomplete": "off", "placeholder": placeholder}
    return NameField(label=label, required=False, widget=forms.TextInput(attrs))


class GameFilter(forms.Form):
    """A filter that cannot be read is reported and left out; the others still apply."""

    player = _name(_("Player"), _("Name"))
    opponent = _name(_("Opponent"), _("Anyone"))
    period = _choice(
        _("Period"), {key: period.label for key, period in PERIODS.items()}, _("All time")
    )
    ruleset = _choice(_("Ruleset"), RULESET_NAMES, _("Any"))
    colour = _choice(_("Colour"), COLOUR_NAMES, _("Either"))
    ending = _choice(_("Ending"), ENDING_NAMES, _("Any"))
    since = _day(_("From"))
    until = _day(_("Until"))
    event = _name(_("Tournament"), _("Any"), "known-events")
    round = WholeNumberField(label=_("Round"), min_value=1, max_value=MAX_COUNTS["round"])
    handicap = _choice(_("Games at a handicap"), {WITHOUT: _("Left out")}, _("Included"))
    year = forms.IntegerField(
        label=_("Year"), required=False, min_value=1900, max_value=9999, widget=forms.HiddenInput
    )

    def __init__(self, data: Mapping[str, Any], *, me: Player) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.me = me
        self.full_clean()

    def clean_player(self) -> Player | None:
        return self._player("player")

    def clean_opponent(self) -> Player | None:
        return self._player("opponent")

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day comes before the first."))

    @cached_property
    def active(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    @property
    def leaves_out_handicaps(self) -> bool:
        return "handicap" in self.active

    @cached_property
    def offers_handicap(self) -> bool:
        """Only a log that has such games is asked about them."""
        if self.data.get("handicap"):
            return True
        return Game.objects.counted().filter(pk__in=handicap_games(self.me.log_id)).exists()

    @cached_property
    def known_events(self) -> list[str]:
        log = self.me.log
        return derived(log, "event names", make=lambda: event_names(log)[:EVENTS_SUGGESTED])

    @property
    def offers_event(self) -> bool:
        is_typed = self.data.get("event") or self.data.get("round")
        return "event" in self.fields and bool(is_typed or self.known_events)

    def visible_fields(self) -> list[forms.BoundField]:
        is_offered = {"handicap": self.offers_handicap, "event": self.offers_event}
        is_offered["round"] = is_offered["event"]
        return [field for field in super().visible_fields() if is_offered.get(field.name, True)]

    @property
    def typed(self) -> list[object]:
        return [self.data.get(name) for name in self.fields]

    @property
    def subject(self) -> Player:
        """Whose results, colours and opponents are meant."""
        player: Player = self.active.get("player", self.me)
        return player

    def query(self, **changes: object) -> str:
        values = {"log": self.me.log_id if self.me.log.is_club else None} | self.active | changes
        return urlencode({name: value for name, value in values.items() if value})

    def chips(self, but: Container[str] = ()) -> list[tuple[str, str]]:
        """Each active filter in words, with the query that drops it."""
        names = [name for name in self.active if name not in but]
        return [(self.worded(name), self.query(**{name: None})) for name in names]

    def worded(self, name: str) -> str:
        field = self.fields[name]
        value = self.active[name]
        if isinstance(field, forms.ChoiceField):
            value = dict(field.choices)[value]  # type: ignore[arg-type]
        elif isinstance(value, Day):
            value = date_format(value, "SHORT_DATE_FORMAT")
        return f"{field.label}: {value}"

    def games(self) -> GameQuerySet:
        active = self.active
        games = Game.objects.counted().filter(log=self.me.log)
        columns = active.keys() & {"ruleset", "ending", "round"}
        games = games.filter(**{column: active[column] for column in columns})
        if "event" in active:
            # An unknown name gives no games. As an error it would widen a link after a rename.
            games = games.filter(event__in=spellings_of_event(self.me.log, active["event"]))
        if self.leaves_out_handicaps:
            games = games.exclude(pk__in=handicap_games(self.me.log_id))
        if "period" in active:
            period = PERIODS[active["period"]]
            games = games.filter(date__range=period.first_and_last_day(timezone.localdate()))
        if "year" in active:
            games = games.filter(date__year=active["year"])
        if "since" in active:
            games = games.filter(date__gte=active["since"])
        if "until" in active:
            games = games.filter(date__lte=active["until"])
        if active.keys() & {"player", "opponent", "colour", "result"}:
            own = {key: active[key] for key in ("colour", "result") if key in active}
            games = games.filter(_has_side(player=self.subject, **own))
        if "opponent" in active:
            is_other = active["opponent"] != self.subject
            games = (
                games.filter(_has_side(player=active["opponent"]), win_condition="")
                if is_other
                else games.none()
            )
        return games

    def _player(self, field: str) -> Player | None:
        if not (name := self.cleaned_data[field]):
            return None
        if name_key(name) == self.me.key:
            return self.me
        if player := resolve_names(self.me.log, [name]).get(name):
            return player
        message = _("Nobody called “%(name)s” is in your games.")
        raise forms.ValidationError(message, params={"name": name[:100]})


class ListFilter(GameFilter):
    result = _choice(_("Result"), RESULT_NAMES, _("Any"))
    q = NameField(
        label=_("Search"),
        required=False,
        max_length=100,
        widget=forms.SearchInput({"placeholder": _("Name, place, tournament or note")}),
    )

    def games(self) -> GameQuerySet:
        games = super().games()
        if text := self.active.get("q"):
            named = Q(_has_side(player__key__contains=name_key(text)))
            if player := resolve_names(self.me.log, [text]).get(text):
                named |= Q(_has_side(player=player))
            games = games.filter(
                named
                | Q(place__icontains=text)
                | Q(event__icontains=text)
                | Q(notes__icontains=text)
                | Q(edition__icontains=text)
            )
        return games


def _has_side(**lookup: object) -> Exists:
    return Exists(Side.objects.filter(game=OuterRef("pk"), **lookup))
