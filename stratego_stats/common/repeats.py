"""Doing a thing twice is harmless, also when doing it once leaves nothing to do it to."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.source_keys import source_key

View = TypeVar("View", bound=Callable[..., HttpResponse])
_REMEMBERED_FOR = 24 * 60 * 60


def harmless_twice(then: str) -> Callable[[View], View]:
    """A user who repeats their own POST is led to the route `then`, where others get 404."""

    def decorate(view: View) -> View:
        @functools.wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method != "POST" or not request.user.is_authenticated:
                return view(request, *args, **kwargs)
            # Noted beforehand, since the second tap may arrive before the first is answered.
            key = f"posted:{source_key(request.user.pk, request.path)}"
            is_first = cache.add(key, True, _REMEMBERED_FOR)
            try:
                response = view(request, *args, **kwargs)
            except Http404:
                if is_first:
                    cache.delete(key)
                    raise
                messages.info(request, _("That is done already."))
                return redirect(then)
            if is_first and not isinstance(response, HttpResponseRedirect):
                cache.delete(key)  # the form came back, so nothing is done yet
            return response

        return cast(View, guarded)

    return decorate
