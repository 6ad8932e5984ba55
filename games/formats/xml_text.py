"""XML from outside, read within bounds."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import XMLParserType

from defusedxml import DTDForbidden, ElementTree

from games.formats.entries import FileFault, UnreadableFileError

PART_LENGTH = 1_000_000
_LETTERS_A_TAG = 12  # at least, on average; a real record has forty


def parse_xml(text: str) -> Element:
    """For a small file. A large one is not made into a tree, but goes through `feed`."""
    if text.count("<") > 100 + len(text) // _LETTERS_A_TAG:
        raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
    try:
        return ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DTDForbidden as error:
        raise UnreadableFileError(FileFault.DOCTYPE) from error
    except (ParseError, LookupError, ValueError) as error:
        raise UnreadableFileError(FileFault.CUT_OFF) from error


def feed(parser: XMLParserType, parts: Iterable[bytes]) -> None:
    """A whole document, in parts of about PART_LENGTH."""
    for part in parts:
        # The parser holds a tag whole, and makes an object of each of its attributes.
        if len(part) >= PART_LENGTH and b"<" not in part:
            raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
        parser.Parse(part, False)
    parser.Parse(b"", True)
