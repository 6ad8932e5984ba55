"""Which shared link a request asks for."""

from django.utils.translation import gettext as _

from games.forms.filters import GameFilter
from games.models import Game
from players.access import SignedInRequest, get_visible_or_404, own_player
from stratego_stats.api.errors import RefusedError
from stratego_stats.api.schemas import ShareIn
from stratego_stats.api.tokens import require_reach_of_clubs
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.seasons import Season, played_seasons
from stratego_stats.sharing import services
from stratego_stats.sharing.models import Share
from stratego_stats.tournaments.access import visible_event


def make_link(request: SignedInRequest, asked: ShareIn) -> Share:
    user = request.user
    show_names = bool(asked.show_names)
    if asked.kind in ("season", "event"):
        require_reach_of_clubs(request)
    if asked.kind == "season":
        season = _season(request, asked)
        return services.share_season(maker=user, season=season, show_names=show_names)
    if asked.kind == "event":
        if not asked.event:
            raise RefusedError([("event", _("Say which event to share."))])
        event = visible_event(request, asked.event)
        return services.share_event(maker=user, event=event, show_names=show_names)

    # Passing over this would share more than was meant.
    if asked.show_names is False:
        reason = _("This kind of link starts with names. Hide them on its page on the site.")
        raise RefusedError([("show_names", reason)])
    if asked.kind == "stats":
        everything = GameFilter({}, me=own_player(user))
        return services.share_figures(maker=user, kind="stats", chosen=everything)
    if not asked.game:
        raise RefusedError([("game", _("Say which game to share."))])
    game = get_visible_or_404(user, Game.objects.counted(), uuid=asked.game, log__owner=user)
    return services.share_game(maker=user, game=game)


def _season(request: SignedInRequest, asked: ShareIn) -> Season:
    if not asked.club:
        raise RefusedError([("club", _("Say which club’s season to share."))])
    club = get_visible_or_404(request.user, Club.objects.all(), uuid=asked.club)
    for season in played_seasons(club):
        if asked.season in (None, season.year):
            return season
    raise RefusedError([("season", _("Nothing is shared, since that season has no games."))])
