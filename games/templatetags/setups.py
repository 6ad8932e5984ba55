from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules import Colour, Rank, Setup
from games.rules.pieces import MODERN_MARKS, OLD_US_MARKS
from games.rules.setups import COLUMNS, EMPTY, RANK_OF_LETTER, UNKNOWN
from games.templatetags.stratego import piece
from games.wording.labels import PIECE_LETTERS, RANK_NAMES

register = template.Library()


@register.simple_tag
def setup_picture(
    setup: Setup, colour: Colour | None = None, size: str = "large", from_across: bool = False
) -> SafeString:
    """As wide as its box, with the lakes in front. Of spans alone, so it fits a link or a label.

    A small one has numbers and no insignia, and its text only says where the flag is.
    From across the board left and right change places, and the stylesheet puts the back row on top.
    """
    if from_across:
        setup = setup.mirrored()
    is_small = size == "small"
    drawn = {letter: _square(letter, is_small) for letter in set(setup.squares)}
    return format_html(
        '<span class="setup-picture {} {} {}" role="img" aria-label="{}">'
        '<span class="lakes"></span>{}</span>',
        "compact" if is_small else "",
        "across" if from_across else "",
        colour or "",
        _flag_in_words(setup) if is_small else _rows_in_words(setup),
        SafeString("".join(drawn[letter] for letter in setup.squares)),
    )


def _square(letter: str, is_small: bool) -> SafeString:
    if letter == EMPTY:
        return SafeString("<span></span>")
    if letter == UNKNOWN:
        return SafeString('<span class="unknown"></span>')
    rank = RANK_OF_LETTER[letter]
    if not is_small:
        return format_html("<span>{}</span>", piece(rank, rank))
    marks = [PIECE_LETTERS.get(of[rank], of[rank]) for of in (MODERN_MARKS, OLD_US_MARKS)]
    return format_html('<span class="{}" data-modern="{}" data-us="{}"></span>', rank, *marks)


def _flag_in_words(setup: Setup) -> str:
    flags = setup.spots_of(Rank.FLAG)
    if not flags:
        return _("A set-up")
    row, column = divmod(flags[0], COLUMNS)
    words = _("A set-up with the flag in row %(row)d from the front, square %(column)d")
    return words % {"row": row + 1, "column": column + 1}


def _rows_in_words(setup: Setup) -> str:
    names = {letter: str(RANK_NAMES[rank]) for letter, rank in RANK_OF_LETTER.items()}
    names |= {EMPTY: _("empty"), UNKNOWN: _("unknown")}
    rows = [
        _("Row %(number)d: %(pieces)s.")
        % {"number": number, "pieces": ", ".join(names[letter] for letter in row)}
        for number, row in enumerate(setup.rows, 1)
    ]
    return " ".join([_("A set-up, from the front row to the back and from left to right."), *rows])
