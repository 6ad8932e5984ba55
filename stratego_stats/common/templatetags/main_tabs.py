from django import template

register = template.Library()

# By the first part of an address.
_TABS = {
    "setups": "games",
    "insights": "insights",
    "players": "people",
    "clubs": "people",
    "events": "people",
    "site": "account",
}


@register.filter
def main_tab(path: str) -> str:
    """The tab under which a page is found, which stays lit so that people learn the way back."""
    return _TABS.get(path.strip("/").partition("/")[0], "")
