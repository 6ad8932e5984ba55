"""Choosing who plays: faces to tick, and a list to paste."""

from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.db.models import Max, Q
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.opponents import known_players
from games.source_keys import source_key
from players.models import Player
from players.names import MAX_NAME_LENGTH, name_key
from players.near_names import meant_by
from players.spellings import remember_spelling, resolve_names
from stratego_stats.tournaments.engine.history import MOST_PLAYERS
from stratego_stats.tournaments.models import Entrant
from stratego_stats.tournaments.name_lists import read_name_list

FACES_IN_SIGHT = 24


class Candidate(NamedTuple):
    player: Player
    is_ticked: bool


class EntrantsForm(forms.Form):
    """Gets a field for each question that its list raises, and is valid once all are answered."""

    use_required_attribute = False

    players = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("One of these players is gone. Check the list again.")},
    )
    names = forms.CharField(
        label=_("Other players"),
        help_text=_("Type or paste names, on lines or with commas. They need no account."),
        required=False,
        max_length=MOST_PLAYERS * 2 * MAX_NAME_LENGTH,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words", "spellcheck": "false"}),
    )

    def __init__(
        self, data: Any = None, *, me: Player, entered: frozenset[int] = frozenset(), **kwargs: Any
    ) -> None:
        """Those who are `entered` already are not offered."""
        super().__init__(data, **kwargs)
        self.me = me
        self._entered = entered
        self._known = _most_recent_first(me)
        self.fields["players"].choices = [(p.pk, p.name) for p in self._known]  # type: ignore[attr-defined]
        if not self._offered:
            self.fields["names"].label = _("Names")
        self._question_names: list[str] = []
        self._spellings: dict[str, Player] = {}
        self.chosen_names: list[str] = []
        self.new_names: list[str] = []

    @property
    def candidates(self) -> list[Candidate]:
        return self._by_name(self._offered[:FACES_IN_SIGHT])

    @property
    def more_candidates(self) -> list[Candidate]:
        return self._by_name(self._offered[FACES_IN_SIGHT:])

    @property
    def has_more_ticked(self) -> bool:
        return any(candidate.is_ticked for candidate in self.more_candidates)

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self._question_names]

    @property
    def open_questions(self) -> list[forms.BoundField]:
        return [question for question in self.questions if question.errors]

    def clean(self) -> None:
        ticked = set(self.cleaned_data.get("players", []))
        chosen = [player for player in self._known if player.pk in ticked]
        listed = self._listed_names()
        found = resolve_names(self.me.log, listed)
        named = set(found.values())
        others = {player.name: player for player in self._known if player not in named}
        for name in listed:
            if player := found.get(name) or self._meant_by(name, others):
                chosen.append(player)
            else:
                self.new_names.append(name)
        self.chosen_names = [*dict.fromkeys(player.name for player in chosen), *self.new_names]

    def remember_spellings(self) -> None:
        """So that nobody is asked about them again. Call it inside `writing`."""
        for typed, player in self._spellings.items():
            remember_spelling(player, typed)

    @cached_property
    def _offered(self) -> list[Player]:
        return [player for player in self._known if player.pk not in self._entered]

    def _by_name(self, players: list[Player]) -> list[Candidate]:
        ticked = set(map(str, self["players"].value() or []))
        return [Candidate(p, str(p.pk) in ticked) for p in sorted(players, key=lambda p: p.key)]

    def _listed_names(self) -> list[str]:
        name_list = read_name_list(self.cleaned_data.get("names", ""))
        answer = None
        if line := name_list.unclear_line:
            answer = self._ask(
                _("Is “%(line)s” one player?") % {"line": Truncator(line).chars(MAX_NAME_LENGTH)},
                yes=_("Yes, each line is one player"),
                no=_("No, those are different players"),
                about=[line],
            )
            if answer is None:
                return []
        names = name_list.names(one_a_line=answer is True)
        if faults := _faults_in(names):
            self.add_error("names", forms.ValidationError(faults))
            return []
        return names

    def _meant_by(self, typed: str, others: dict[str, Player]) -> Player | None:
        meant = meant_by(typed, others)
        names = {"typed": typed, "meant": meant}
        if meant and self._ask(
            _("Did you mean %(meant)s?") % names,
            yes=_("Yes, %(meant)s") % names,
            no=_("No, %(typed)s is someone new") % names,
            about=[typed, meant],
        ):
            self._spellings[typed] = others[meant]
        return self._spellings.get(typed)

    def _ask(self, question: str, *, yes: object, no: object, about: list[str]) -> bool | None:
        """None while it has no answer. An answer holds for what it is `about` alone."""
        name = f"question_{source_key(*about)[:12]}"
        self.fields[name] = forms.ChoiceField(
            label=question, choices=[("yes", yes), ("no", no)], widget=forms.RadioSelect
        )
        self._question_names.append(name)
        answer = {"yes": True, "no": False}.get(self.data.get(name, ""))
        if answer is None:
            self.add_error(name, _("Choose one of these."))
        return answer


class LateEntrantsForm(EntrantsForm):
    def clean(self) -> None:
        super().clean()
        if not self.chosen_names and not self.errors:
            self.add_error("names", _("Tick a player, or type a name."))


def _most_recent_first(me: Player) -> list[Player]:
    """Also guests who have entered a tournament and not played yet."""
    entered = Entrant.objects.filter(event__log=me.log).values("player")
    players = me.log.players.filter(
        Q(pk__in=known_players(me).values("pk")) | Q(pk__in=entered), is_archived=False
    )
    by_last_game = players.alias(last_game=Max("sides__game", default=0)).order_by(
        "-last_game", "key"
    )
    return sorted(by_last_game, key=lambda player: player.user_id is None)


def _faults_in(names: list[str]) -> list[str]:
    if len(names) > MOST_PLAYERS:
        message = _("A tournament has room for %(most)d players, and this list has %(count)d.")
        return [message % {"most": MOST_PLAYERS, "count": len(names)}]
    too_long = _("“%(name)s” is too long for a name. Put each player on a line of their own.")
    twice = _("%(name)s is in the list twice. Two people each need a name of their own.")
    counts = Counter(map(name_key, names))
    repeated = {name_key(name): name for name in names if counts[name_key(name)] > 1}
    return [
        *(too_long % {"name": Truncator(n).chars(30)} for n in names if len(n) > MAX_NAME_LENGTH),
        *(twice % {"name": name} for name in repeated.values()),
    ]
