"""Why a typed set-up cannot be read. The form and the editor's script use the same sentences."""

from django.utils.translation import gettext_lazy as _

from games.formats.setup_text import TextFault

TEXT_FAULTS = {
    TextFault.TOO_LONG: _("A set-up’s text has at most %(limit)s characters."),
    TextFault.NOT_FOUR_ROWS: _(
        "A set-up has 4 rows, and this text has %(count)s. Put each row on a line of its own."
    ),
    TextFault.NOT_TEN_SQUARES: _(
        "A row has 10 squares, and row %(row)s has %(count)s. Write a dot for an empty square."
    ),
    TextFault.UNKNOWN_MARK: _("“%(mark)s” in row %(row)s, square %(column)s is not a piece."),
    TextFault.EITHER_NUMBERING: _(
        "These can be modern numbers (the marshal is 10) or old US ones (the marshal is 1). "
        "Write “modern” or “US” before the first row."
    ),
}

READ_WITH = {
    "modern": _("Read with modern numbers, and the first row in front."),
    "us": _("Read with old US numbers, and the first row in front."),
}
