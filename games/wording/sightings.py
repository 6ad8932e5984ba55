"""That an opponent has faced a set-up before. The form's script fills in the same sentences."""

import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _


def seen_sentences(*, is_past: bool) -> dict[str, dict[str, str]]:
    """`is_past` is for a game that is in the log already."""
    if is_past:
        return {
            "once": {
                "dated": _("%(name)s had seen this one: once, on %(day)s"),
                "undated": _("%(name)s had seen this one: once"),
            },
            "often": {
                "dated": _("%(name)s had seen this one: %(count)s times, last on %(day)s"),
                "undated": _("%(name)s had seen this one: %(count)s times"),
            },
        }
    return {
        "once": {
            "dated": _("%(name)s has seen this one: once, on %(day)s"),
            "undated": _("%(name)s has seen this one: once"),
        },
        "often": {
            "dated": _("%(name)s has seen this one: %(count)s times, last on %(day)s"),
            "undated": _("%(name)s has seen this one: %(count)s times"),
        },
    }


def seen_sentence(name: str, times: int, last: datetime.date | None, *, is_past: bool) -> str:
    sentences = seen_sentences(is_past=is_past)["once" if times == 1 else "often"]
    if last is None:
        return sentences["undated"] % {"name": name, "count": times}
    day = date_format(last, "j F" if last.year == timezone.localdate().year else "DATE_FORMAT")
    return sentences["dated"] % {"name": name, "count": times, "day": day}
