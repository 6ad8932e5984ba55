"""One side's lost pieces, as a number field a rank."""

from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.numbers import WholeNumberField
from games.rules import RANKS, Losses, Rank
from games.wording.labels import RANK_NAMES


@dataclass(frozen=True)
class LossFields:
    """The fields of `form` whose names start with `prefix`."""

    form: forms.Form
    prefix: str

    def add_to_form(self) -> None:
        for rank in RANKS:
            self.form.fields[self.name(rank)] = WholeNumberField(label=RANK_NAMES[rank])
        self.form.fields[self.name(None)] = forms.BooleanField(
            label=_("None at all"), required=False
        )

    def name(self, rank: Rank | None) -> str:
        return f"{self.prefix}_{rank or 'none'}"

    def initial(self, lost: Losses | None) -> dict[str, object]:
        return {self.name(None): lost == {}, **{self.name(r): n for r, n in (lost or {}).items()}}

    def cleaned(self) -> Losses | None:
        """All fields empty is "not recorded"; a zero or the tick makes it "lost nothing"."""
        data = self.form.cleaned_data
        typed = {rank: n for rank in RANKS if (n := data.get(self.name(rank))) is not None}
        return typed if typed or data.get(self.name(None)) else None

    @property
    def ranks(self) -> list[tuple[Rank, forms.BoundField]]:
        return [(rank, self.form[self.name(rank)]) for rank in RANKS]

    @property
    def nothing(self) -> forms.BoundField:
        return self.form[self.name(None)]

    @property
    def errors(self) -> list[str]:
        return [
            str(error) for rank in (*RANKS, None) for error in self.form[self.name(rank)].errors
        ]

    @property
    def is_used(self) -> bool:
        typed = any(field.value() not in (None, "") for _rank, field in self.ranks)
        return typed or bool(self.nothing.value())
