from email.mime.image import MIMEImage

from django.core.mail import EmailMultiAlternatives

from players.access import own_player
from stratego_stats.common.colours import palette
from stratego_stats.common.mail.message import from_user, unlinked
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
