from django.utils.formats import number_format


class Count(int):
    """A whole number that is written with the language's thousands separator.

    It is still a number, so it can also choose a sentence's plural; format it with %s. Django's
    USE_THOUSAND_SEPARATOR is no help, as it would do the same to years, ratings and keys in forms.
    """

    def __str__(self) -> str:
        number = int(self)
        return str(number) if number < 1000 else number_format(number, force_grouping=True)


def whole_percent(rate: float) -> int:
    """Rounded half up, but 0 and 100 are kept for never and always."""
    rounded = int(rate * 100 + 0.5 + 1e-9)
    return min(max(rounded, 1), 99) if 0 < rate < 1 else rounded
