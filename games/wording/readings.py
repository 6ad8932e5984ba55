"""The answers to a sheet's questions, in a player's words."""

from django.utils.translation import gettext_lazy as _

READING_NAMES = {
    "own-score-first": _("My own score comes first"),
    "red-score-first": _("Red’s score comes first, as in chess"),
}
