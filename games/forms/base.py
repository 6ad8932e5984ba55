import uuid
from collections.abc import Sequence
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import services
from games.forms.misspellings import Misspelling, Misspellings
from games.forms.numbers import WholeNumberField
from games.models import Game
from games.rules import DECK_OPTIONS, GameRecord, HouseRule, Problem
from games.services import check_game, entered_by_others, with_present_names
from games.source_keys import fingerprint, likeness, source_key
from games.tournaments import AtTable, Saved, tournaments
from games.wording import Words
from games.wording.labels import HOUSE_RULE_MEANINGS, HOUSE_RULE_NAMES
from games.wording.problems import explain
from players.forms import NameField
from players.models import Player

NAME_INPUT = {"list": "known-players", "autocomplete": "off", "autocapitalize": "words"}
# What the forms for two and for more players both have, under the record's own names.
SHARED_FIELDS = ("date", "minutes", "place", "event", "round", "notes")


def house_rule_options(offered: Sequence[HouseRule], chosen: Sequence[str]) -> list[dict[str, Any]]:
    """For the template `games/form/house_rules.html`."""
    return [
        {
            "key": rule,
            "name": HOUSE_RULE_NAMES[rule],
            "meaning": HOUSE_RULE_MEANINGS[rule],
            "is_chosen": rule in chosen,
            "is_for_cards": rule in DECK_OPTIONS,
        }
        for rule in offered
    ]


class RecordForm(forms.Form):
    """A form that builds a record. The rules module judges it."""

    use_required_attribute = False
    route = "new_game"  # where the form is posted to save a new game
    page: str
    incomplete: Words  # says that a required field is empty, where the server cannot be asked
    offered_rules: Sequence[HouseRule]

    date = forms.DateField(
        label=_("Date"),
        required=False,
        error_messages={"invalid": _("That is not a day of the calendar. Write it as 2024-03-09.")},
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    house_rules = forms.MultipleChoiceField(
        label=_("House rules"), choices=HOUSE_RULE_NAMES, required=False
    )
    minutes = WholeNumberField(label=_("Minutes"))
    place = NameField(label=_("Place"), required=False)
    event = NameField(label=_("Tournament"), required=False)
    round = WholeNumberField(label=_("Round"))
    notes = forms.CharField(label=_("Notes"), required=False, widget=forms.Textarea({"rows": 3}))
    token = forms.CharField(required=False, widget=forms.HiddenInput)
    log = forms.CharField(required=False, widget=forms.HiddenInput)
    meant_names = forms.CharField(required=False, widget=forms.HiddenInput)
    new_names = forms.CharField(required=False, widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any = None,
        *,
        me: Player,
        before: GameRecord | None = None,
        game: Game | None = None,
        **kwargs: Any,
    ) -> None:
        """An edit has its `game`, and in `before` that game's record as the user knows it."""
        super().__init__(data, **kwargs)
        self.me = me
        self.before = before
        self.game = game
        self.address = reverse("edit_game", args=[game.uuid]) if game else reverse(self.route)
        self.questions: list[str] = []
        self._at_table: AtTable | None = None
        self.misspelling: Misspelling | None = None
        initial: dict[str, Any] = {
            "token": uuid.uuid4().hex,
            "log": me.log_id if me.log.is_club else "",
        }
        if before:
            initial |= {name: getattr(before, name) for name in SHARED_FIELDS}
            initial["house_rules"] = sorted(before.house_rules)
        self.initial = initial | dict(self.initial)

    def clean(self) -> None:
        self._correct_names()
        self._check_beside_the_rules()
        record = self._as_seen()
        problems = check_game(me=self.me, record=record)
        unreadable = set(self.errors)
        faults = [p for p in problems if not p.is_warning and not self._follows_from_a_gap(p)]
        for problem in faults:
            if (field := self._field_of(problem)) not in unreadable:
                self.add_error(field, explain(problem, record))
        if not self.errors:
            self._ask_about(record, [problem for problem in problems if problem.is_warning])

    @property
    def record(self) -> GameRecord:
        return self._as_seen()

    @property
    def source_key(self) -> str:
        """The same form sent twice is one game; sent again with other content, it is another."""
        token = self.cleaned_data["token"]
        return source_key("form", token, fingerprint(self.record)) if token else ""

    @property
    def answer(self) -> str:
        """What the button that says "yes, really" sends. It holds for these questions alone."""
        return source_key(*self.questions)

    @property
    def required_names(self) -> list[str]:
        return [name for name, field in self.fields.items() if field.required]

    @property
    def house_rule_options(self) -> list[dict[str, Any]]:
        return house_rule_options(self.offered_rules, chosen=self["house_rules"].value() or [])

    def save_as_new(self) -> Saved:
        if self._at_table and self._at_table.save:
            return self._at_table.save()
        game, _is_new = services.add_game(
            me=self.me, record=self.record, source_key=self.source_key
        )
        return Saved(game, str(_("The game is saved.")))

    def verdict(self) -> dict[str, Any]:
        """For a script: what the page would say."""
        errors = self.errors.get_json_data()
        verdict = {"errors": errors, "questions": self.questions, "answer": self.answer}
        return verdict | ({"misspelling": self.misspelling._asdict()} if self.misspelling else {})

    def _correct_names(self) -> None:
        data = self.cleaned_data
        fields = [
            name
            for name, field in self.fields.items()
            if field.widget.attrs.get("list") == NAME_INPUT["list"] and data.get(name)
        ]
        typed = [data[name] for name in fields]
        # The user plays unless two others are named, so no opponent is a slip for the user.
        if "opponent" in fields and "player" not in fields:
            typed.append(self.me.name)
        self.names = Misspellings(self.me, typed, data)
        for name in fields:
            data[name] = self.names.corrected(data[name])

    def _as_seen(self) -> GameRecord:
        """The record with its sides in the form's order."""
        raise NotImplementedError

    def _field_of(self, problem: Problem) -> str | None:
        raise NotImplementedError

    def _follows_from_a_gap(self, problem: Problem) -> bool:
        """Whether the problem only arises because a field is missing, which is said already."""
        return False

    def _check_beside_the_rules(self) -> None:
        """Adds the errors that the form words itself."""

    def _further_questions(self) -> list[str]:
        """What the form itself wants confirmed, beside the warnings of the rules."""
        return []

    def _find_table(self) -> AtTable | None:
        if not self.me.log.is_club or self.record.is_party:
            return None
        return tournaments().find_table(self.me, self.record, self.source_key)

    def _details(self) -> dict[str, Any]:
        data = self.cleaned_data
        # An edit that waited on a phone since release 0.2.0 has no such fields, and changes none.
        kept = None if "event" in self.data else self.before
        return {
            "date": data.get("date"),
            "house_rules": frozenset(map(HouseRule, data.get("house_rules", []))),
            "minutes": data.get("minutes"),
            "place": data.get("place", ""),
            "event": kept.event if kept else data.get("event", ""),
            "round": kept.round if kept else data.get("round"),
            "notes": data.get("notes", ""),
        }

    def _ask_about(self, record: GameRecord, warnings: list[Problem]) -> None:
        self.misspelling = self.names.first_open()
        if self.misspelling:
            self.questions = [self.misspelling.question]
            return
        settled = check_game(me=self.me, record=self.before) if self.before else []
        asked_before = [(problem.code, problem.values) for problem in settled]
        self.questions = [
            explain(problem, record)
            for problem in warnings
            if (problem.code, problem.values) not in asked_before
        ]
        self.questions += self._further_questions()
        if not self.before:
            self._at_table = self._find_table()
            if question := self._question_about_a_double(record):
                self.questions.append(question)
        if self.data.get("answer") == self.answer:
            self.questions = []

    def _question_about_a_double(self, record: GameRecord) -> str:
        if self._at_table:
            return self._at_table.question
        if self._is_there_already(record):
            return str(_("Someone else logged a game just like this that day. Is yours another?"))
        return ""

    def _is_there_already(self, record: GameRecord) -> bool:
        games = entered_by_others(self.me).filter(date=record.date).with_sides()
        theirs = [likeness(game.record()) for game in games]
        return bool(theirs) and likeness(with_present_names(self.me, record)) in theirs
