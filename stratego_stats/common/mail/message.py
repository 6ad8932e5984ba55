"""A message that a user has the site send."""

import re
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from players import choices
from players.links import on_site
from players.names import for_mail_header
from stratego_stats.common.mail.limits import unsubscribe_token


def unlinked(text: str) -> str:
    """Users' words as they look, but with nothing that a mail program would make a link of."""
    text = re.sub(r"(?<=\w)\.(?=[^\W\d]{2})", "\N{ONE DOT LEADER}", text)
    return text.replace("://", ":\N{DIVISION SLASH}\N{DIVISION SLASH}")


class _Message(EmailMultiAlternatives):
    def message(self) -> Any:
        """RFC 2387 has a message with inline pictures name the type of its main part."""
        message: Any = super().message()
        if message.get_content_type() == "multipart/related":
            message.set_param("type", message.get_payload(0).get_content_type())
        return message


def from_user(
    subject: str, template: str, context: dict[str, Any], *, to: str, reply_to: str, html: str = ""
) -> EmailMultiAlternatives:
    unsubscribe = on_site(reverse("unsubscribe", args=[unsubscribe_token(to)]))
    chosen = choices.in_force()
    context = {**context, "unsubscribe": unsubscribe, "site_name": chosen.name}
    message = _Message(
        subject=for_mail_header(subject),
        body=render_to_string(template, context),
        from_email=chosen.sender,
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
