"""A name for a set-up that its owner has not named."""

from django.utils.translation import gettext as _

from games.rules import Setup


def setup_name(setup: Setup) -> str:
    return _("Set-up")
