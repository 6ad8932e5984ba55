from django import template

from players.counts import Count

register = template.Library()


@register.filter
def grouped(number: int | None) -> Count:
    """For any count that can pass 999, also that of a plural: `count count=games|grouped`."""
    return Count(number or 0)
