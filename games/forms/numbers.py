from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class WholeNumberField(forms.IntegerField):
    """Optional, and typed as text: a browser sends a number input that holds "30-40" as empty."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> int | None:
        try:
            return super().to_python(value)
        except forms.ValidationError:
            message = _("%(field)s: type a whole number.")
            raise forms.ValidationError(message, "invalid", {"field": self.label}) from None
