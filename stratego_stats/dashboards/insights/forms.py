from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.wording.labels import RESULT_NAMES
from players.counts import Count
from stratego_stats.dashboards.figures.comparable import games_behind
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension
from stratego_stats.dashboards.insights.findings.counting import count_habits
from stratego_stats.dashboards.insights.findings.habits import HABITS
from stratego_stats.dashboards.insights.metrics import METRICS, Metric
from stratego_stats.dashboards.selection import Selection

# What a game that is left out can lack.
_MISSING = {"metric", "group", *(need.key for metric in METRICS.values() for need in metric.needs)}


class InsightForm(forms.Form):
    """A choice that cannot be read is reported, and the default stands in for it."""

    metric = forms.ChoiceField(
        label=_("Show"), choices={key: m.label for key, m in METRICS.items()}, required=False
    )
    by = forms.ChoiceField(
        label=_("By"), choices={key: d.label for key, d in DIMENSIONS.items()}, required=False
    )

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.full_clean()

    def hide_setup_dimensions(self) -> None:
        """From the list alone: a link that names one still gets its answer."""
        self.fields["by"].widget.choices = [
            (key, dimension.label)
            for key, dimension in DIMENSIONS.items()
            if not dimension.needs_setups
        ]

    @property
    def chosen_metric(self) -> Metric:
        return METRICS[self.cleaned_data.get("metric") or "win_rate"]

    @property
    def dimension(self) -> Dimension:
        return DIMENSIONS[self.cleaned_data.get("by") or "opponent"]


class FigureGamesForm(InsightForm):
    """Picks the games behind one figure, by the same steps that counted them."""

    group = forms.CharField(label=_("Group"), required=False)
    missing = forms.ChoiceField(choices={key: key for key in _MISSING}, required=False)
    happened = forms.BooleanField(required=False)  # only the games that raise a rate
    compared = forms.ChoiceField(
        choices={key: key for key in ("pieces", "strikes", "left_out")}, required=False
    )
    first = forms.IntegerField(label=_("First game"), min_value=1, required=False)
    last = forms.IntegerField(label=_("Last game"), min_value=1, required=False)
    result = forms.ChoiceField(label=_("Result"), choices=RESULT_NAMES, required=False)
    habit = forms.ChoiceField(
        label=_("Habit"), choices={key: h.title for key, h in HABITS.items()}, required=False
    )

    def pick(self, selection: Selection) -> tuple[Sequence[Play], list[str]]:
        """The games, and what sets them apart in words."""
        data = self.cleaned_data
        if habit := data.get("habit"):
            return count_habits(selection.plays)[habit].shown_in, [str(HABITS[habit].title)]
        first = data.get("first") or 1
        plays = selection.plays[first - 1 : data.get("last")]
        if figure := data.get("compared"):
            plays = games_behind(plays, figure)
        words = []
        metric = self.chosen_metric
        measured, unmeasured = metric.split(plays)
        for key, gap, left_out in metric.left_out(unmeasured):
            if key == data.get("missing"):
                return left_out, [gap % Count(len(left_out))] if left_out else []
        plays = measured
        if data.get("by"):
            groups, ungrouped = self.dimension.split(measured)
            if data.get("missing") == "group":
                return ungrouped, [self.dimension.gap % Count(len(ungrouped))] if ungrouped else []
            group = self.dimension.find(groups, data.get("group", ""))
            plays = groups.get(group, [])
            if plays:
                words.append(
                    f"{self.dimension.label}: {self.dimension.name(group, selection.names)}"
                )
        if data.get("happened"):
            plays = [play for play in plays if metric.value_of(play)]
            words.append(str(metric.label))
        if result := data.get("result"):
            plays = [play for play in plays if play.result == result]
            words.append(f"{self.fields['result'].label}: {RESULT_NAMES[result]}")
        return plays, words
