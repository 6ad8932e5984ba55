"""Telling a form that a page's script posts from one that the browser posts."""

from players.access import SignedInRequest


def is_from_script(request: SignedInRequest) -> bool:
    return request.method == "POST" and request.headers.get("Accept") == "application/json"


def is_for_another_user(request: SignedInRequest) -> bool:
    """A page that is still open may send the form of someone who is no longer signed in."""
    return is_from_script(request) and request.POST.get("user") != request.user.device_key
