import asyncio
import email
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.server import free_port


class MailSink:
    """An SMTP server on loopback that keeps what it receives."""

    def __init__(self, **options):
        self.port = free_port()
        self.messages = []
        self.recipients = []
        self.refuses = set()
        self.stalls = False
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.stalls:
            await asyncio.sleep(60)
        if address in self.refuses:
            return "550 no such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        self.recipients += envelope.rcpt_tos
        return "250 OK"

    def last_link(self, containing):
        text = self.messages[-1].get_body(["plain"]).get_content()
        return next(link for link in re.findall(r"https?://\S+", text) if containing in link)
