"""Who may open the owner's pages."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar, cast

from allauth.account.decorators import reauthentication_required
from allauth.core.exceptions import ReauthenticationRequired
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from players.access import SignedInRequest

Arguments = ParamSpec("Arguments")
Response = TypeVar("Response", bound=HttpResponseBase)
View = Callable[Concatenate[SignedInRequest, Arguments], Response]


def owner_only(view: View[Arguments, Response]) -> View[Arguments, Response]:
    """Any other user gets 404."""

    @functools.wraps(view)
    def guarded(
        request: SignedInRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Response:
        if not request.user.is_site_owner:
            raise Http404
        return view(request, *args, **kwargs)

    return guarded


def owner_with_password(view: View[Arguments, Response]) -> View[Arguments, Response]:
    """Also asks for the password, unless it was given for this in the last five minutes.

    A POST to an address without a query is carried out afterwards, from the address that asked
    for the password. So a form in its answer must name its `action`.
    """
    return owner_only(cast(View[Arguments, Response], reauthentication_required(view)))


def has_given_password(request: HttpRequest) -> bool:
    """Again, in the last five minutes. allauth says so only through its decorator."""
    try:
        reauthentication_required(lambda request: HttpResponse())(request)
    except ReauthenticationRequired:
        return False
    return True
