from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def medal_picture(key: str) -> SafeString:
    html = '<img class="medal" src="{}" alt="" width="64" height="64" loading="lazy">'
    return format_html(html, static(f"dashboards/medals/{key}.svg"))
