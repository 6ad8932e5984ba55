"""When two spellings are one name. Free of Django, because the rules module compares names too."""

import unicodedata
from itertools import chain

MAX_NAME_LENGTH = 80

# Controls, and the direction overrides that would garble the text around a name.
_UNSEEN = (range(0x20), range(0x7F, 0xA0), range(0x202A, 0x202F), range(0x2066, 0x206A))
_AS_SPACE = dict.fromkeys(chain(*_UNSEEN, (0x200B, 0xFEFF)), " ")


def one_line(text: str) -> str:
    """The text as it is kept: composed accents, single spaces and no line breaks."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_AS_SPACE).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case or spaces. Accents count: Zoë is not Zoe."""
    return one_line(name).casefold().replace(" ", "")


def for_mail_header(text: str) -> str:
    """Mail programs would decode a name that is written like an encoded header."""
    return text.replace("=?", "= ?")
