import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.wording import Words
from stratego_stats.sharing.models import SHOWN, Share


class ChoicesForm(forms.Form):
    """What the maker lets the reader see, and for how long."""

    show_names = forms.BooleanField(label=_("The other players’ names"), required=False)
    show_place = forms.BooleanField(label=_("The place"), required=False)
    show_notes = forms.BooleanField(label=_("The notes"), required=False)
    show_board = forms.BooleanField(
        label=_("The board, move by move"),
        help_text=_("It gives away both set-ups."),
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
        initial |= {"frozen": bool(share.frozen_on), "days": "same" if share.expires_at else ""}
        super().__init__(data, initial=initial)
        self.share = share
        for name in ["frozen"] if share.game_id else ["show_place", "show_notes"]:
            del self.fields[name]
        if share.kind == Share.Kind.LADDER:
            del self.fields["frozen"]
        if not (share.game and share.game.setup):
            del self.fields["show_board"]
        lasts: dict[str, Words] = {
            "": _("until I revoke it"),
            "1": _("for a day"),
            "7": _("for a week"),
            "30": _("for a month"),
        }
        if share.expires_at:
            moment = date_format(timezone.localtime(share.expires_at), "SHORT_DATETIME_FORMAT")
            lasts["same"] = _("until %(moment)s") % {"moment": moment}
        self.fields["days"].choices = lasts  # type: ignore[attr-defined]

    def changes(self) -> dict[str, Any]:
        changes = {
            name: value for name, value in self.cleaned_data.items() if name.startswith("show_")
        }
        if (days := self.cleaned_data["days"]) != "same":
            changes["expires_at"] = timezone.now() + datetime.timedelta(int(days)) if days else None
        return changes
