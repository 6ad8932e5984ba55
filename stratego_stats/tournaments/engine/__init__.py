"""Pairing and tie-breaks in pure Python. The site and the `tournament` command share them."""
