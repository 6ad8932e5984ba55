"""How a set-up has done, and how much of that could be luck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Setup
from games.rules.setup_groups import distance
from games.setups.library import Entry, Use
from players.counts import Count
from stratego_stats.dashboards.figures.chance import chance_of_difference, interval
from stratego_stats.dashboards.figures.tally import Tally, tally_of_counts
from stratego_stats.dashboards.numbers import percent

FEWEST_GAMES_TO_JUDGE = 5
MOST_CHANCE_OF_LUCK = 0.05


class Meetings(NamedTuple):
    """The games with a set-up against one opponent."""

    last: Use
    tally: Tally


def tally_of(uses: Iterable[Use]) -> Tally:
    return tally_of_counts(Counter(use.result for use in uses))


def meetings_of(entry: Entry) -> list[Meetings]:
    """Whoever saw it last comes first."""
    against = defaultdict(list)
    for use in entry.uses:
        against[use.opponent.identity].append(use)
    return [Meetings(uses[0], tally_of(uses)) for uses in against.values()]


def uncertainty(record: Tally) -> str:
    low, high = interval(record.win_rate, record.games)
    if record.games < FEWEST_GAMES_TO_JUDGE:
        words = _(
            "Too few games to judge it by: in the long run you could win anywhere from %(low)s "
            "to %(high)s with it."
        )
    else:
        words = _("You won %(rate)s. In the long run that is likely to be %(low)s to %(high)s.")
    return words % {"rate": percent(record.win_rate), "low": percent(low), "high": percent(high)}


def comparison(entry: Entry, library: Sequence[Entry]) -> str:
    """With the user's other set-ups of the same army. Empty if either has too few games."""
    army = sorted(entry.setup.squares)
    alike = [other for other in library if sorted(other.setup.squares) == army]
    own = tally_of(entry.uses)
    rest = tally_of(use for other in alike if other is not entry for use in other.uses)
    if min(own.games, rest.games) < FEWEST_GAMES_TO_JUDGE:
        return ""
    # Among many set-ups some will look good by luck alone, so each needs a clearer gap.
    judged = sum(len(other.uses) >= FEWEST_GAMES_TO_JUDGE for other in alike)
    luck = judged * chance_of_difference(own.wins, own.games, rest.wins, rest.games)
    if luck > MOST_CHANCE_OF_LUCK:
        verdict = _("Any difference could be luck.")
    elif own.win_rate > rest.win_rate:
        verdict = _("This one has done better than luck explains, but your opponents count too.")
    else:
        verdict = _("This one has done worse than luck explains, but your opponents count too.")
    others = _("With your other set-ups of this army you won %(rate)s of %(games)s games.")
    return f"{others % {'rate': percent(rest.win_rate), 'games': Count(rest.games)}} {verdict}"


def variation(played: Setup, shown: Setup) -> str:
    """How the set-up of one game differs from that in the picture. Empty if it does not."""
    differences = distance(played, shown)
    words = []
    if differences < played.differences(shown):
        words.append(_("mirrored"))
    if differences:
        text = ngettext("%(count)d square differs", "%(count)d squares differ", differences)
        words.append(text % {"count": differences})
    return ", ".join(words)
