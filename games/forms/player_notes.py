from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.models.player_notes import MAX_PLAYER_NOTE_LENGTH
from players.counts import Count


class PlayerNoteForm(forms.Form):
    text = forms.CharField(label=_("Notes"), required=False, widget=forms.Textarea({"rows": 10}))

    def __init__(self, data: QueryDict | None, stored: str) -> None:
        super().__init__(data, initial={"text": stored})
        # A note that a merge made longer than the limit can still be edited.
        self.limit = max(MAX_PLAYER_NOTE_LENGTH, len(stored))
        help_text = _("Only you see them. Up to %(limit)s characters.")
        self.fields["text"].help_text = help_text % {"limit": Count(self.limit)}

    def clean_text(self) -> str:
        # A browser sends two characters for each line break.
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > self.limit:
            message = _("These notes have %(count)s characters, and there is room for %(limit)s.")
            counts = {"count": Count(len(text)), "limit": Count(self.limit)}
            raise forms.ValidationError(message, params=counts)
        return text
