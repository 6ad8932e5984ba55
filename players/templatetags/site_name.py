from django import template

from players import choices

register = template.Library()


@register.simple_tag
def last_known_site_name() -> str:
    """For an error page, which is made without a request and so without `site_name`."""
    return choices.last_known().name
