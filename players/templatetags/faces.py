import functools

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from players.faces import Face, Faces
from players.models import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def face(context: template.Context, who: Player | Face | int | str, size: str = "") -> SafeString:
    """A face to stand beside a name, so a screen reader passes over it. It makes no query.

    `who` is a player or a `Face`. It can also be a player's key or name, which is looked up in
    the page's `faces`. A name that is not there gets its initials.
    `size` is "small" (in a line of text), "" (in a row), "large" or "huge".
    """
    if isinstance(who, Player):
        return _drawn(Face.of(who), size)
    if isinstance(who, Face):
        return _drawn(who, size)
    faces = context.get("faces") or Faces()
    return _drawn(faces.by_key[who] if isinstance(who, int) else faces.named(who), size)


@functools.lru_cache(1000)
def _drawn(face: Face, size: str) -> SafeString:
    classes = f"face {size}".strip()
    if face.photo:
        url = reverse("portrait", args=[face.player, face.photo])
        return format_html('<img class="{}" src="{}" alt="" loading="lazy">', classes, url)
    if face.emblem:
        return format_html(
            '<svg class="{} face-{}" aria-hidden="true"><use href="{}#{}"/></svg>',
            classes,
            face.colour,
            static("site/insignia.svg"),
            face.emblem,
        )
    return format_html(
        '<span class="{} face-{}" data-initials="{}" aria-hidden="true"></span>',
        classes,
        face.colour,
        face.initials,
    )
