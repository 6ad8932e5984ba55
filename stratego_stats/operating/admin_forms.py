from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.forms import AdminPasswordChangeForm, UserCreationForm
from django.utils.translation import gettext_lazy as _

from players.children import as_child
from players.models import User


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email", "is_active", "is_superuser"]
        labels = {"is_active": _("May sign in"), "is_superuser": _("Owner")}
        help_texts = {
            "is_active": _("If not, their shared links and API tokens stop working too."),
            "is_superuser": _("May use these pages."),
        }

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if EmailAddress.objects.filter(email=email).exclude(user=self.instance.pk).exists():
            raise forms.ValidationError(_("Another account has that address."))
        return email

    def clean_is_superuser(self) -> bool:
        is_owner: bool = self.cleaned_data["is_superuser"]
        if is_owner and as_child(self.instance):
            raise forms.ValidationError(_("A child’s account cannot be an owner."))
        return is_owner

    def save(self, commit: bool = True) -> Any:
        self.instance.is_staff = self.instance.is_superuser
        return super().save(commit)


class NewAccountForm(UserCreationForm, AccountForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if choice := self.fields.get("usable_password"):
            choice.help_text = ""  # it speaks of ways to sign in that this site does not have
