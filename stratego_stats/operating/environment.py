"""Reading the operator's settings. A wrong one stops the start with a sentence that names it.

The sentences are not translated, since translation cannot start without settings.
"""

import os
import re
from collections.abc import Collection
from email.headerregistry import Address
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from stratego_stats.common.domains import in_ascii
from stratego_stats.operating.secret_key import secret_key_in

SMTP_BACKEND = "stratego_stats.common.mail.smtp.EmailBackend"
_YES = tuple(environ.Env.BOOLEAN_TRUE_STRINGS)
_NO = ("false", "off", "n", "no", "0")
_ESCAPES = "with %23 for a #, %2F for a / and %3F for a ? in the password"
_TLS_FROM_THE_START = 465  # the mail port that has no STARTTLS
_asked_for: set[str] = set()


def text(name: str, default: str = "") -> str:
    """An empty variable counts as one that is not set."""
    _asked_for.add(name)
    return os.environ.get(name, "").strip() or default


def unknown_names() -> list[str]:
    return sorted({name for name in os.environ if name.startswith("STRATEGO_")} - _asked_for)


def wrong(name: str, must: str, *, is_secret: bool = False) -> ImproperlyConfigured:
    given = "" if is_secret else f", not {text(name)!r}"
    return ImproperlyConfigured(f"{name} must {must}{given}.")


def choice(name: str, choices: Collection[str], default: str) -> str:
    if (value := text(name, default).lower()) not in choices:
        raise wrong(name, f"be one of {', '.join(choices)}")
    return value


def flag(name: str, *, default: bool) -> bool:
    if (value := text(name, str(default)).lower()) not in _YES + _NO:
        raise wrong(name, "be true or false")
    return value in _YES


def number(name: str, *, default: int, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (re.fullmatch(r"[0-9]{1,9}", value) and least <= int(value) <= most):
        raise wrong(name, f"be a whole number from {least} to {most}")
    return int(value)


def rate(name: str, default: str) -> str:
    value = text(name, default)
    if not re.fullmatch(r"[0-9]+/(?=.)([1-9][0-9]*)?(s|sec|m|min|h|hour|d|day)?", value):
        raise wrong(name, "look like 1200/m, with s, m, h or d for the period")
    return value


def font_file(name: str) -> str:
    if path := text(name):
        from PIL import ImageFont

        try:
            ImageFont.truetype(path)
        except OSError:
            raise wrong(name, "name a font file") from None
    return path


def host_names(name: str) -> list[str]:
    hosts = [host.strip() for host in text(name).split(",") if host.strip()]
    if not all(re.fullmatch(r"\*|[\w.-]+|\[[0-9a-fA-F:.]+\]", host) for host in hosts):
        raise wrong(name, "be host names with commas between, without http:// or a port")
    return [_ascii_host(name, host) for host in hosts]


def site_url(name: str, default: str) -> SplitResult:
    url = _url(text(name, default).rstrip("/"))
    is_bare = url and url.hostname and not (url.path or url.query or url.fragment or url.username)
    if not (url and is_bare and url.scheme in ("http", "https")):
        raise wrong(name, "look like https://example.org", is_secret="@" in text(name))
    if url.netloc.isascii():
        return url
    host, colon, port = url.netloc.partition(":")
    return url._replace(netloc=_ascii_host(name, host) + colon + port)


def secret_key(name: str, folder: Path) -> str:
    try:
        generated = secret_key_in(folder)
    except OSError as error:
        must = f"STRATEGO_DATA_DIR must be a folder that this user can write in, not '{folder}'"
        raise ImproperlyConfigured(f"{must} ({error.strerror}).") from None
    if text(name, generated) != generated and len(text(name)) < 50:
        raise wrong(name, "have at least 50 random characters", is_secret=True)
    return text(name, generated)


def database(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    url = _url(text(name))
    if url and url.scheme in ("postgres", "postgresql", "psql", "pgsql", "sqlite"):
        config: dict[str, Any] = environ.Env.db_url_config(text(name))
        if config.get("NAME"):
            return config
    raise wrong(name, f"look like postgres://user:password@host/name, {_ESCAPES}", is_secret=True)


def mail_server(name: str) -> dict[str, Any]:
    if not text(name):
        return {}
    url = _url(text(name))
    if not (url and _is_mail_url(url)):
        must = f"look like smtp+tls://user:password@host:587, {_ESCAPES}"
        raise wrong(name, must, is_secret=True)
    config: dict[str, Any] = environ.Env.email_url_config(text(name))
    if url.scheme.startswith("smtp"):
        config["EMAIL_BACKEND"] = SMTP_BACKEND
        config["EMAIL_HOST"] = _ascii_host(name, config["EMAIL_HOST"])
    if config.get("EMAIL_USE_TLS") and url.port == _TLS_FROM_THE_START:
        config.update(EMAIL_USE_TLS=False, EMAIL_USE_SSL=True)
    return config


def _is_mail_url(url: SplitResult) -> bool:
    if url.scheme not in environ.Env.EMAIL_SCHEMES:
        return False
    if not url.scheme.startswith("smtp"):
        return True
    # After a bare # or / in a password, the user's name would be taken for the host.
    is_cut_short = "@" in url.path + url.query + url.fragment
    return bool(url.hostname) and not is_cut_short


def sender(name: str, default: str) -> str:
    if text(name):
        try:
            Address(addr_spec=parseaddr(text(name))[1])
        except Exception:  # the parser has no one kind of error
            raise wrong(name, "look like Stratego <stratego@example.org>") from None
    return text(name, default)


def _ascii_host(name: str, host: str) -> str:
    if host.isascii():
        return host
    subdomains = "." if host.startswith(".") else ""  # as ALLOWED_HOSTS has them
    try:
        return subdomains + in_ascii(host.removeprefix("."))
    except UnicodeError:
        must = f"have a host name that can exist, and {host!r} cannot"
        raise wrong(name, must, is_secret=True) from None


def _url(value: str) -> SplitResult | None:
    try:
        url = urlsplit(value)
        # A list of database hosts has no single port.
        return url if "," in url.netloc or url.port != 0 else None
    except ValueError:
        return None
