"""Plain links to other services, so that none of their scripts is needed."""

from urllib.parse import quote

_SERVICES = {
    "WhatsApp": "https://wa.me/?text={text}%0A{link}",
    "Telegram": "https://t.me/share/url?url={link}&text={text}",
    "Facebook": "https://www.facebook.com/sharer/sharer.php?u={link}",
    "X": "https://x.com/intent/tweet?text={text}&url={link}",
    "Bluesky": "https://bsky.app/intent/compose?text={text}%20{link}",
    "Mastodon": "https://share.joinmastodon.org/#text={text}%20{link}",
}


def service_links(text: str, link: str) -> dict[str, str]:
    values = {"text": quote(text, safe=""), "link": quote(link, safe="")}
    return {name: pattern.format(**values) for name, pattern in _SERVICES.items()}
