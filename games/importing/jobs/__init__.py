"""Reading an import's files, adding their games, and taking those out again.

An import is whole or absent, without holding the database for its whole length. Its games are
written in short transactions, marked as staged so that nothing counts them, and one last update
lets them all count at once.
"""
