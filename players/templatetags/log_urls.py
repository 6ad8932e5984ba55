from urllib.parse import quote, urlencode

from django import template
from django.urls import reverse

from players.models import Log

register = template.Library()


@register.simple_tag(takes_context=True)
def log_url(
    context: template.RequestContext, route: str = "", log: Log | None = None, **parameters: object
) -> str:
    """The address of a route, or of this page, that stays in the log which the page shows.

    That log is `log` in the context, unless the tag names another. Other keywords join the query.
    """
    path = reverse(route) if route else context.request.path
    log = log or context.get("log")
    parts = [log.query if log else "", urlencode(parameters, quote_via=quote)]
    query = "&".join(part for part in parts if part)
    return f"{path}?{query}" if query else path


@register.simple_tag(takes_context=True)
def family_query(context: template.RequestContext) -> str:
    """What keeps a tab in the user's family. Only from their own games do the tabs leave it out."""
    log = context.get("log")
    if log and not log.is_club:
        return ""
    family = log if log and log.is_family else context.get("own_family")
    return f"?{family.query}" if family else ""
