"""Some made-up set-ups."""

from dataclasses import replace

from games.rules import Setup

CLASSIC = Setup.parse("6225M26292/5872S63853/4B736752B3/B4B2443BFB")
REVERSED = Setup(CLASSIC.squares[::-1])  # far from CLASSIC, with the flag in front
BARRAGE = Setup.parse("2...M9...2/....S...../.3......B./........F.")
FLAG_IN_THE_CORNER = Setup.parse("??????????/??????????/??????????/F?????????")


def with_typed(game, first=None, second=None):
    sides = zip(game.sides, (first, second), strict=True)
    return replace(game, sides=tuple(replace(side, setup=setup) for side, setup in sides))
