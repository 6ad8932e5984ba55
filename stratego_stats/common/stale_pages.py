import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

View = TypeVar("View", bound=Callable[..., HttpResponse])


def posts_only_with(field: str) -> Callable[[View], View]:
    """For a page that handles one form of its own, which has this field.

    In release 0.2.0 the page's other buttons posted to it too, and such a page may still be open in
    a browser. Its POST changes nothing, and leads to the page as it is now.
    """

    def decorate(view: View) -> View:
        @functools.wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            sent = request.POST.keys() - {"csrfmiddlewaretoken"}
            if sent and field not in sent:
                messages.error(request, _("That page was out of date. Please try again."))
                return redirect(request.path)
            return view(request, **kwargs)

        return cast(View, guarded)

    return decorate
