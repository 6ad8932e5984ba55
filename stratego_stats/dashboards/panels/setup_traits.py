"""What one set-up is like, beside those of online players. Facts, and no grade."""

from typing import NamedTuple

from games.rules import Army, Rank, Setup
from games.rules.setup_traits import TRAITS, spot_of
from games.wording import Words
from games.wording.setup_traits import TRAIT_WORDS
from stratego_stats.dashboards.figures import usual_setups


class Share(NamedTuple):
    setups: int
    out_of: int

    @property
    def rate(self) -> float:
        return self.setups / self.out_of


class Fact(NamedTuple):
    rank: Rank
    words: Words
    alike: Share | None  # the online set-ups of which it is true too
    on_the_same_square: Share | None  # only for the flag's place


class Portrait(NamedTuple):
    facts: list[Fact]
    reference: str | None
    compared_with: int  # a number of set-ups


def portrait(setup: Setup, army: Army | None = None) -> Portrait:
    """`army` is needed only to compare a set-up with unknown squares."""
    reference = usual_setups.reference_of(setup.pieces() if setup.is_complete else army)
    total = usual_setups.setups_counted(reference) if reference else 0
    facts = []
    for key, trait in TRAITS.items():
        value = trait.of(setup)
        if value is None:
            continue
        alike = None
        on_the_same_square = None
        if reference:
            alike = Share(usual_setups.setups_with(reference, key, value), total)
            if alike.setups == total:
                continue  # it says nothing that Barrage's one bomb blocks no lane
            if key == "flag_place" and (flag := spot_of(setup, Rank.FLAG)) is not None:
                flags = usual_setups.usual_squares(reference, Rank.FLAG)
                on_the_same_square = Share(flags[flag], total)
        words = TRAIT_WORDS[key]
        facts.append(Fact(words.rank, words.values[value].name, alike, on_the_same_square))
    return Portrait(facts, reference, total)
