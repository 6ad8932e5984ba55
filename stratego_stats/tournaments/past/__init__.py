"""Past events: tournaments that are made from a club's import.

`reading` takes rows from the files, `occasions` tells one tournament from the next, `planning`
compares those with the club's events, and `writing` and `undoing` change the club's events.
`importing` puts those steps in order.
"""
