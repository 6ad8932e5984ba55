"""A link's page and picture, each drawn once for a version of the link and its log."""

from typing import NamedTuple, cast

from django.template.loader import render_to_string
from django.utils import timezone

from games.setups.noted import setups_version
from players import choices
from players.caching import derived
from stratego_stats.dashboards import pages
from stratego_stats.dashboards.review import year_with_figures
from stratego_stats.sharing.cards.layouts import draw_card
from stratego_stats.sharing.club_content import SharedEvent, SharedSeason
from stratego_stats.sharing.content import SharedGame, SharedLadder, SharedSetup, content_of
from stratego_stats.sharing.models import Share
from stratego_stats.tournaments.wall import Wall


class Presentation(NamedTuple):
    title: str
    description: str
    body: str

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.description}"


def presentation(share: Share) -> Presentation:
    # The maker's set-up may be noted on a club's copy of the game, which is in another log.
    version = (share.version, setups_version(share.maker) if share.show_setup else None)
    # "This month" is the maker's month, wherever the reader is.
    with timezone.override(share.maker.zone):
        return derived(share.log, "shared page", version, make=lambda: _present(share))


def card(share: Share) -> bytes:
    with timezone.override(share.maker.zone):
        version = (share.version, choices.in_force().name)
        return derived(share.log, "card", version, make=lambda: draw_card(content_of(share)))


def event_wall(share: Share) -> Wall:
    """For a link to a tournament."""

    def draw() -> Wall:
        return Wall.of(cast(SharedEvent, content_of(share)).display)

    return derived(share.log, "shared wall", share.version, make=draw)


def _present(share: Share) -> Presentation:
    content = content_of(share)
    if isinstance(content, SharedGame):
        context: dict[str, object] = {"record": content.record, "score": content.score}
    elif isinstance(content, SharedSetup):
        context = {"setup": content.setup}
    elif isinstance(content, SharedLadder):
        context = {"rungs": content.rungs}
    elif isinstance(content, SharedEvent):
        context = {"display": content.display}
    elif isinstance(content, SharedSeason):
        context = {"season": content.season, "rows": content.rows, "events": content.events}
    elif content.kind == Share.Kind.VERSUS:
        context = pages.head_to_head(content.selection)
    elif content.kind == Share.Kind.YEAR and content.year:
        context = year_with_figures(content.selection, content.year)
    else:
        context = pages.dashboard(content.selection)
    body = render_to_string("sharing/body.html", {"content": content, **context})
    return Presentation(content.title, content.description, body)
