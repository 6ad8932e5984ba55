import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from players import choices
from players.links import on_site
from players.models import Child, Log, User
from players.names import for_mail_header

logger = logging.getLogger(__name__)


def mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "account_mail_failed", False)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": _("Someone already has that handle."),
        "username_password_mismatch": _("That handle and password do not go together."),
        "email_password_mismatch": _("That email address and password do not go together."),
    }

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> User:
        new_user: User = user
        new_user.time_zone = form.cleaned_data["time_zone"]
        super().save_user(request, new_user, form)
        Log.objects.open_for(new_user)
        return new_user

    def login(self, request: HttpRequest, user: Any) -> None:
        user.last_language = request.LANGUAGE_CODE
        user.save(update_fields=["last_language"])
        super().login(request, user)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        is_confirmed = bool(super().confirm_email(request, email_address))
        if is_confirmed:
            # For good, or removing the address would give an adult their power back.
            Child.objects.filter(user=email_address.user_id).delete()
        return is_confirmed

    def should_send_confirmation_mail(self, *args: Any, **kwargs: Any) -> bool:
        return choices.afresh().mail_enabled and super().should_send_confirmation_mail(
            *args, **kwargs
        )

    def get_email_confirmation_url(self, *args: Any, **kwargs: Any) -> str:
        return on_site(super().get_email_confirmation_url(*args, **kwargs))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return on_site(super().get_reset_password_from_key_url(key))

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # such as ?next=//[x
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("preferences")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key has the Host header in it, so each spelling would get new attempts.
        return str(credentials.get("email", credentials.get("username", ""))).casefold()

    def format_email_subject(self, subject: str) -> str:
        return for_mail_header(f"{choices.in_force().name}: {subject}")

    def get_from_email(self) -> str:
        return choices.in_force().sender

    def render_mail(
        self,
        template_prefix: str,
        email: str | list[str],
        context: dict[str, Any],
        headers: Any = None,
    ) -> EmailMessage:
        chosen = choices.in_force()
        context = {**context, "site_name": chosen.name}
        message: EmailMessage = super().render_mail(template_prefix, email, context, headers)
        message.connection = chosen.mail_connection()
        return message

    def send_notification_mail(self, *args: Any, **kwargs: Any) -> None:
        if choices.afresh().mail_enabled:
            super().send_notification_mail(*args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is missing or down must not stop anyone from signing up."""
        if choices.afresh().mail_enabled:
            try:
                return super().send_mail(template_prefix, email, context)
            except OSError as error:
                logger.warning("An account email was not sent: %s", type(error).__name__)
        self.request.account_mail_failed = True
        message = _("The email to %(email)s could not be sent. Please try again in a few minutes.")
        return messages.error(self.request, message % {"email": email})

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        claims_sent = message_template == "account/messages/email_confirmation_sent.txt"
        if not (claims_sent and mail_failed(request)):
            super().add_message(request, level, message_template, *args, **kwargs)
