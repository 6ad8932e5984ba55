from xml.etree.ElementTree import Element, ParseError

from defusedxml import DTDForbidden, ElementTree

from games.formats.entries import FileFault, UnreadableFileError


def parse_xml(data: bytes | str) -> Element:
    try:
        return ElementTree.fromstring(data.lstrip(), forbid_dtd=True)
    except DTDForbidden as error:
        raise UnreadableFileError(FileFault.DOCTYPE) from error
    except (ParseError, LookupError, ValueError) as error:
        raise UnreadableFileError(FileFault.CUT_OFF) from error
