from typing import Any

from django import template

from stratego_stats.common.links import qr_code, reach

register = template.Library()


@register.inclusion_tag("common/link.html")
def link_to_hand_over(link: str) -> dict[str, Any]:
    return {"link": link, "qr_code": qr_code(link), "reach": reach()}
