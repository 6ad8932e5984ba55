from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.models import Game
from games.setups.noted import setups_version
from games.views.downloads import table_download
from games.views.filtered import filtered_page
from games.views.reading import GAMES_A_PAGE
from players.access import SignedInRequest, acting_player
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.insights.answer import answer
from stratego_stats.dashboards.insights.contrast import contrast_colours
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension
from stratego_stats.dashboards.insights.findings.report import findings
from stratego_stats.dashboards.insights.forms import FigureGamesForm, InsightForm
from stratego_stats.dashboards.insights.questions import QUESTIONS, question_of
from stratego_stats.dashboards.insights.setups import knows_a_setup, with_known_setups
from stratego_stats.dashboards.insights.verdict import verdict
from stratego_stats.dashboards.selection import Selection, select
from stratego_stats.dashboards.views.overviews import FRAME

GROUPS_A_PAGE = 30
QUESTIONS_IN_VIEW = 3  # the others are folded away, since together they fill a phone's screen


@require_safe
def insights(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        form = InsightForm({"metric": "win_rate", "by": "opponent"} | request.GET.dict())
        selection = _select(request, chosen, form.dimension)
        question = question_of(form.chosen_metric, form.dimension)
        offers_setups = form.dimension.needs_setups or knows_a_setup(request.user, chosen.subject)
        if not offers_setups:
            form.hide_setup_dimensions()
        is_asked = "metric" in request.GET or "by" in request.GET
        found = answer(selection, question.metric, question.dimension)
        questions = [
            (each.words, chosen.query(**each.query), is_asked and each is question)
            for each in QUESTIONS
            if offers_setups or not each.dimension.needs_setups
        ]
        return {
            "form": form,
            "log_has_games": Game.objects.counted().filter(log=chosen.me.log).exists,
            "kept": question.query if is_asked else {},
            "selection": selection,
            "is_asked": is_asked,
            "question": question,
            "verdict": verdict(selection, question, found),
            "answer": found,
            "page": Paginator(found.groups, GROUPS_A_PAGE).get_page(request.GET.get("page")),
            "findings": None if is_asked else findings(selection),
            "csv_query": chosen.query(**question.query),
            "first_questions": questions[:QUESTIONS_IN_VIEW],
            "more_questions": questions[QUESTIONS_IN_VIEW:],
        }

    return filtered_page(
        request,
        "dashboards/insights.html",
        content,
        title=_("Insights"),
        frame=FRAME,
        cache_key=_cache_key(request),
    )


@require_safe
def colours(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        def with_both_colours(**changes: object) -> Selection:
            query = chosen.query(colour=None, **changes)
            return select(GameFilter(QueryDict(query), me=chosen.me))

        # Armies differ in size, so a mix of rulesets would show gaps that no colour caused.
        played = Counter(play.ruleset for play in with_both_colours().plays if play.colour)
        ruleset = max(played, key=played.__getitem__, default=None)
        selection = with_both_colours(ruleset=ruleset)
        return {
            "selection": selection,
            "contrast": contrast_colours(selection),
            "only_ruleset": ruleset if len(played) > 1 else None,
        }

    title = _("Red against Blue")
    return filtered_page(request, "dashboards/contrast.html", content, title=title, frame=FRAME)


@require_safe
def insight_csv(request: SignedInRequest) -> HttpResponse:
    chosen = GameFilter(request.GET, me=acting_player(request))
    form = InsightForm(request.GET.dict())
    if errors := [f"{f.label}: {e}" for each in (chosen, form) for f in each for e in f.errors]:
        return HttpResponse("\n".join(errors), "text/plain; charset=utf-8", status=400)
    found = answer(_select(request, chosen, form.dimension), form.chosen_metric, form.dimension)
    labels = {"metric": form.chosen_metric.label, "dimension": form.dimension.label}
    name = pgettext("file name", "%(metric)s by %(dimension)s") % labels
    return table_download(slugify(name), found.table())


@require_safe
def figure_games(request: SignedInRequest) -> HttpResponse:
    """The games behind a figure that the list's own filters cannot express."""

    def content(chosen: GameFilter) -> dict[str, Any]:
        form = FigureGamesForm(request.GET.dict())
        selection = _select(request, chosen, form.dimension)
        plays, words = form.pick(selection)
        words = [*map(chosen.worded, chosen.active), *words]
        return {"form": form, "words": words, **play_list(request, selection, plays)}

    return filtered_page(
        request,
        "dashboards/figure_games.html",
        content,
        title=_("Games"),
        cache_key=_cache_key(request),
    )


def _select(request: SignedInRequest, chosen: GameFilter, dimension: Dimension) -> Selection:
    selection = select(chosen)
    if dimension.needs_setups:
        return with_known_setups(selection, request.user, chosen.games())
    return selection


def _cache_key(request: SignedInRequest) -> Sequence[object]:
    """An answer from set-ups is one user's own, and they may have typed one in another log."""
    dimension = DIMENSIONS.get(request.GET.get("by", ""))
    if dimension and dimension.needs_setups:
        return request.user.pk, setups_version(request.user)
    return ()


def play_list(
    request: SignedInRequest, selection: Selection, plays: Sequence[Play]
) -> dict[str, Any]:
    page = Paginator(plays[::-1], GAMES_A_PAGE).get_page(request.GET.get("page"))
    urls = selection.links.games([play.game for play in page])
    rows = [(urls[play.game], play.record(selection.names, selection.reader)) for play in page]
    return {"page": page, "rows": rows, "faces": selection.faces}
