import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.wording import Words
from stratego_stats.sharing.content import makers_setup
from stratego_stats.sharing.models import SHOWN, Share

_SAME_END = "same"


class ChoicesForm(forms.Form):
    """What the maker lets the reader see, and for how long.

    Each field is sent with the value that the page showed, and only one that differs is applied.
    So a page that was left open cannot undo what was chosen on another.
    """

    show_names = forms.BooleanField(label=_("The other players’ names"), required=False)
    show_score = forms.BooleanField(
        label=_("The running score"),
        help_text=_("How often each had won, up to this game. Later games are not in it."),
        required=False,
    )
    show_place = forms.BooleanField(label=_("The place and tournament"), required=False)
    show_notes = forms.BooleanField(label=_("The notes"), required=False)
    show_setup = forms.BooleanField(
        label=_("My own set-up"),
        help_text=_("Whoever sees it knows where your flag was. Your opponent’s stays hidden."),
        required=False,
    )
    show_board = forms.BooleanField(
        label=_("The board, move by move"),
        help_text=_("It gives away both set-ups: yours and your opponent’s."),
        required=False,
    )
    show_photos = forms.BooleanField(
        label=_("The photos"),
        help_text=_("Those that the game has when you tick this, and no later ones."),
        required=False,
    )
    frozen = forms.BooleanField(
        label=_("Freeze at today’s figures"),
        help_text=_("Otherwise the link follows the games that you log later."),
        required=False,
    )
    days = forms.ChoiceField(label=_("The link works"), required=False)

    def __init__(self, data: Any, *, share: Share) -> None:
        initial = {name: getattr(share, name) for name in SHOWN}
        initial["frozen"] = bool(share.frozen_on)
        initial["days"] = _SAME_END if share.expires_at else ""
        super().__init__(data, initial=initial)
        self.share = share
        self.fields["days"].choices = self._durations()  # type: ignore[attr-defined]
        for name in self._not_offered():
            del self.fields[name]
        # The pages of release 0.2.0 do not send what they showed.
        self._has_shown_values = not self.is_bound or self.add_initial_prefix("days") in data
        for field in self.fields.values():
            field.show_hidden_initial = self._has_shown_values

    def changes(self) -> dict[str, Any]:
        """As the arguments of `change_choices`."""
        held_back = self.held_back()
        return {name: value for name, value in self._asked().items() if name not in held_back}

    def held_back(self) -> list[str]:
        """The changes that would show more, and may only come from the page being out of date."""
        if self._has_shown_values or not self.share.was_changed:
            return []
        return [name for name, value in self._asked().items() if self._shows_more(name, value)]

    def _not_offered(self) -> list[str]:
        share = self.share
        names = [] if share.game_id else ["show_place", "show_notes"]
        if not share.game or share.game.win_condition:
            names.append("show_score")
        if not (share.game and share.game.setup):
            names.append("show_board")
        # A choice that is on can be turned off, also while there is no set-up to show.
        if not (share.show_setup or makers_setup(share)):
            names.append("show_setup")
        if share.kind == Share.Kind.SETUP:
            names.append("show_names")
        if not (share.game and share.game.photos.exists()):
            names.append("show_photos")
        # Unfreezing has a button of its own, under a warning.
        if not share.can_be_frozen or (share.frozen_on and not self.is_bound):
            names.append("frozen")
        return names

    def _durations(self) -> dict[str, Words]:
        durations: dict[str, Words] = {
            "": _("until I revoke it"),
            "1": _("for a day"),
            "7": _("for a week"),
            "30": _("for a month"),
        }
        if end := self.share.expires_at:
            moment = date_format(timezone.localtime(end), "SHORT_DATETIME_FORMAT")
            durations[_SAME_END] = _("until %(moment)s") % {"moment": moment}
        elif self.is_bound:
            durations[_SAME_END] = ""  # the page may have shown an end that is gone now
        return durations

    def _asked(self) -> dict[str, Any]:
        asked = {name: self.cleaned_data[name] for name in self.changed_data}
        days = asked.pop("days", _SAME_END)
        if days != _SAME_END:
            asked["expires_at"] = timezone.now() + datetime.timedelta(int(days)) if days else None
        return asked

    def _shows_more(self, name: str, value: Any) -> bool:
        if name == "expires_at":
            end = self.share.expires_at
            return end is not None and (value is None or value > end)
        if name == "frozen":
            return not value
        return bool(value)
