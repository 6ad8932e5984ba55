import re
from email.mime.image import MIMEImage
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from players.access import own_player
from players.links import on_site
from stratego_stats.sharing.cards.canvas import palette
from stratego_stats.sharing.mail.limits import unsubscribe_token
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.presenting import Presentation, card, presentation


def compose(share: Share, *, to: str, reply_to: str, line: str) -> EmailMultiAlternatives:
    """A message for one address, so that readers do not see each other and can each unsubscribe."""
    title, description, body = presentation(share)
    shown = Presentation(unlinked(title), unlinked(description), body)
    context = {
        "shown": shown,
        "link": share.link,
        "line": unlinked(line),
        "sender": unlinked(own_player(share.maker).name),
        "reply_to": reply_to,
        "colours": palette(),
    }
    message = from_user(
        shown.title,
        "sharing/email.txt",
        context,
        to=to,
        reply_to=reply_to,
        html="sharing/email.html",
    )
    picture = MIMEImage(card(share), "png")
    picture["Content-ID"] = "<card@stratego-stats>"
    picture.add_header("Content-Disposition", "inline", filename="stratego.png")
    message.attach(picture)
    message.mixed_subtype = "related"
    return message


def unlinked(text: str) -> str:
    """Users' words as they look, but with nothing that a mail program would make a link of."""
    text = re.sub(r"(?<=\w)\.(?=[^\W\d]{2})", "\N{ONE DOT LEADER}", text)
    return text.replace("://", ":\N{DIVISION SLASH}\N{DIVISION SLASH}")


def from_user(
    subject: str, template: str, context: dict[str, Any], *, to: str, reply_to: str, html: str = ""
) -> EmailMultiAlternatives:
    unsubscribe = on_site(reverse("unsubscribe", args=[unsubscribe_token(to)]))
    context = {**context, "unsubscribe": unsubscribe}
    message = EmailMultiAlternatives(
        # Mail programs would decode a name that is written like an encoded header.
        subject=subject.replace("=?", "= ?"),
        body=render_to_string(template, context),
        to=[to],
        reply_to=[reply_to],
        headers={
            "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    if html:
        message.attach_alternative(render_to_string(html, context), "text/html")
    return message
