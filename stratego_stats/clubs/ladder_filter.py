"""Which games a club's ladder is rated on: those of one ruleset or all, with handicaps or not."""

from games.forms.filters import WITHOUT, GameFilter
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.ruleset_ratings import LiveRatings
from stratego_stats.dashboards.panels.rulesets import Tab, tabs
from stratego_stats.dashboards.selection import rated_under


class LadderFilter(GameFilter):
    """A ladder is about everyone and about now, so it has only `ruleset` and `handicap`."""

    player = opponent = colour = ending = event = round = None  # type: ignore[assignment]
    period = since = until = year = None  # type: ignore[assignment]

    @property
    def words(self) -> list[str]:
        return [self.worded(name) for name in self.active]

    @property
    def own_query(self) -> str:
        """Without the log, which a club's address names."""
        return self.query(log=None)

    @property
    def other_handicap_query(self) -> str:
        """With the games at a handicap if they are left out now, and the other way round."""
        return self.query(log=None, handicap=None if self.leaves_out_handicaps else WITHOUT)

    def rated(self, history: History) -> History:
        history = rated_under(self, history)
        return history.of_ruleset(self.active["ruleset"]) if "ruleset" in self.active else history

    def tabs(self, history: History) -> list[Tab]:
        """There are no tabs while the club has one ladder."""
        shown = self.active.get("ruleset", "")
        rulesets = LiveRatings(rated_under(self, history)).rulesets
        if shown and shown not in rulesets:
            rulesets = [*rulesets, shown]
        return tabs(self, rulesets, log=None)
