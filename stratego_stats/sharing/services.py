import datetime

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from games.forms.filters import GameFilter
from games.models import Game
from games.rules import Setup
from players.access import own_player, player_in
from players.children import check_may_share
from players.counts import Count
from players.models import Log, Player, User
from players.writing import writing
from stratego_stats.clubs.ladder_filter import LadderFilter
from stratego_stats.clubs.seasons import Season
from stratego_stats.dashboards.selection import select
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.setup_snapshot import freeze_setup
from stratego_stats.sharing.snapshot import freeze, summarise
from stratego_stats.tournaments.models import Event

MOST_LINKS = 1_000  # for each user


class TooManyLinksError(Exception):
    """Its text is for the user."""

    def __init__(self) -> None:
        message = _(
            "You have reached the limit of %(limit)s shared links. Revoke some to make a new one."
        )
        super().__init__(message % {"limit": Count(MOST_LINKS)})


def share_game(*, maker: User, game: Game) -> Share:
    return _share(maker, kind=Share.Kind.GAME, game=game, player=own_player(maker), show_score=True)


def share_setup(*, maker: User, name: str, setup: Setup) -> Share:
    """The link keeps its own copy, whatever happens in the maker's library."""
    frozen = freeze_setup(name, setup)
    return _share(maker, kind=Share.Kind.SETUP, player=own_player(maker), frozen_setup=frozen)


def share_ladder(*, maker: User, log: Log, chosen: GameFilter | None = None) -> Share:
    """Without names at first, since they are other people's."""
    return _share(
        maker,
        kind=Share.Kind.LADDER,
        player=player_in(maker, log),
        show_names=False,
        query=chosen.query(log=None) if chosen else "",
    )


def share_season(*, maker: User, season: Season, show_names: bool = False) -> Share:
    me = player_in(maker, season.club.log)
    return _share(maker, me, kind=Share.Kind.SEASON, season=season.year, show_names=show_names)


def share_event(*, maker: User, event: Event, show_names: bool = False) -> Share:
    me = player_in(maker, event.log)
    return _share(maker, me, kind=Share.Kind.EVENT, event=event, show_names=show_names)


def share_figures(*, maker: User, kind: str, chosen: GameFilter) -> Share:
    return _share(
        maker,
        kind=kind,
        player=chosen.subject,
        opponent=chosen.active.get("opponent"),
        query=chosen.query(player=None, opponent=None),
    )


def change_choices(*, share: Share, frozen: bool | None = None, **choices: object) -> None:
    """Writes only what is given, so that it undoes no change that was made meanwhile."""
    if choices.get("show_photos") and share.game:
        choices["chosen_photos"] = [str(photo.uuid) for photo in share.game.photos.all()]
    if choices:
        Share.objects.filter(pk=share.pk).update(was_changed=True, **choices)
    if frozen is not None:
        set_frozen(share=share, frozen=frozen)


def set_frozen(*, share: Share, frozen: bool) -> None:
    if frozen == bool(share.frozen_on):
        return
    if frozen:
        selection = select(filter_of(share))
        share.frozen_on = selection.today
        share.snapshot = freeze(selection)
        share.frozen_summary = summarise(selection)
    else:
        share.frozen_on = share.snapshot = share.frozen_summary = None
    share.was_changed = True
    # A link that is frozen twice on one day has the same `version` but may hold other games.
    # Writing to the log expires the page that was cached for it.
    with writing(share.log):
        share.save(update_fields=["frozen_on", "snapshot", "frozen_summary", "was_changed"])


def filter_of(share: Share) -> GameFilter:
    players = {
        "player": share.player.name,
        "opponent": share.opponent.name if share.opponent else "",
    }
    return GameFilter(QueryDict(share.query).dict() | players, me=own_player(share.maker))


def ladder_filter_of(share: Share) -> LadderFilter:
    return LadderFilter(QueryDict(share.query), me=share.player)


def season_of(share: Share) -> Season:
    return Season(share.log.club, share.season or 0)


@transaction.atomic
def _share(maker: User, player: Player, **subject: object) -> Share:
    """Each press makes a new link, so that changing it affects nobody who has an earlier one.

    A double tap is the exception: it gets the link that was just made.
    """
    check_may_share(maker)
    # One at a time for each maker, so that two requests cannot both take the last place.
    User.objects.select_for_update(no_key=True).get(pk=maker.pk)
    just_now = timezone.now() - datetime.timedelta(seconds=10)
    untouched = {
        "show_names": True,
        "show_place": False,
        "show_notes": False,
        "show_board": False,
        "show_photos": False,
        "show_setup": False,
        "frozen_on": None,
        "expires_at": None,
        "views": 0,
    }
    earlier = maker.shares.filter(
        created_at__gt=just_now, player=player, **(untouched | subject)
    ).last()
    if earlier:
        return earlier
    if maker.shares.count() >= MOST_LINKS:
        raise TooManyLinksError
    return Share.objects.create(log=player.log, maker=maker, player=player, **subject)
