import idna


def in_ascii(domain: str) -> str:
    """As browsers and mail servers spell it. UnicodeError if it can be no domain.

    Python's own codec follows the rules of 2003, by which straße.de is someone else's strasse.de.
    """
    if domain.isascii():
        return domain.encode("idna").decode().lower()
    return idna.encode(domain, uts46=True).decode()
