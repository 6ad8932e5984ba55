"""Sentences of Django and allauth whose own translations are missing or speak in another tone.

Nothing imports this. Naming them here puts them in the site's catalogue, which is read first.
"""

from django.utils.translation import gettext_lazy, ngettext_lazy

SENTENCES = (
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
    gettext_lazy("Your password can’t be a commonly used password."),
    gettext_lazy("Confirmation email sent to %(email)s."),
    gettext_lazy("Authenticator code"),
    gettext_lazy(
        'Please confirm that <a href="mailto:%(email)s">%(email)s</a> is an email address for user '
        "%(user_display)s."
    ),
)
