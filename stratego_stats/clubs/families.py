"""Turning the people in one's own log into a family, with their games."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.changes import GAMES_A_CHANGE
from games.models import Game, GameQuerySet, Photo, Side
from games.photos import PHOTOS_A_STEP, copy_photo
from games.saved_armies import add_missing_armies
from jobs.batches import in_batches
from jobs.models import Job
from jobs.services import SMALL, start_job
from jobs.work import Link, Steps, Work
from players.access import own_player
from players.counts import Count
from players.face_services import copy_face
from players.models import Log, Player, User
from players.pictures import PictureRefusedError
from players.services import add_player
from players.spellings import resolve_names
from players.writing import writing
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import find_or_found_club
from stratego_stats.friends.delivery import deliver_now
from stratego_stats.friends.models import Channel
from stratego_stats.friends.offering import as_change, offer_change


@transaction.atomic
def start_family(
    *, founder: User, name: str, people: Sequence[Player], with_photos: bool = False
) -> Job:
    """`people` are players of the founder's own log. Doing it twice adds nothing."""
    club, is_new = find_or_found_club(founder=founder, name=name, is_family=True)
    with writing(club.log):
        known = resolve_names(club.log, [player.name for player in people])
        for player in people:
            if player.name not in known:
                copy_face(source=player, target=add_player(log=club.log, name=player.name))
        armies = [saved.named for saved in founder.own_log.saved_armies.all()]
        add_missing_armies(log=club.log, armies=armies)
    if is_new:
        Channel.objects.filter(source=club.log, target=founder.own_log).update(is_trusted=True)
    players = [own_player(founder).pk, *(player.pk for player in people)]
    games = _games_among(players, founder.own_log)
    is_small = games[: SMALL + 1].count() <= SMALL
    if with_photos and Photo.objects.filter(game__in=games).count() > PHOTOS_A_STEP:
        is_small = False
    arguments = {"log": club.log_id, "players": players, "with_photos": with_photos}
    return start_job("start_family", arguments, user=founder, is_small=is_small)


def _games_among(players: Sequence[int], log: Log) -> GameQuerySet:
    others = Side.objects.filter(game=OuterRef("pk")).exclude(player__in=players)
    return Game.objects.counted().filter(log=log).exclude(Exists(others))


class StartFamily(Work):
    """Sends the games to the family's log, as its founder could do one by one."""

    def steps(self) -> Steps:
        own_log = Log.objects.get(owner=self.job.user_id)
        games = _games_among(self.job.arguments["players"], own_log)
        keys = list(games.order_by("pk").values_list("pk", flat=True))
        self.job.report(done=0, total=len(keys))
        for batch in in_batches(keys, GAMES_A_CHANGE):
            if not (club := self._club()):
                return
            with writing(club.log):
                changes = offer_change(as_change(own_log, batch), club.log, is_sent=True)
                self.job.report(done=self.job.done + len(batch))
            yield
            deliver_now(changes)
        if self.job.arguments.get("with_photos"):
            yield from self._copy_photos(games)

    def _copy_photos(self, games: GameQuerySet) -> Steps:
        """One at a time, for as long as the founder's quota lasts."""
        copies = Game.objects.counted().filter(log=self.job.arguments["log"])
        photos = Photo.objects.filter(game__in=games).select_related("game", "added_by")
        for key in list(photos.values_list("pk", flat=True)):
            photo = photos.filter(pk=key).first()
            if photo and (copy := copies.filter(common_key=photo.game.common_key).first()):
                try:
                    copy_photo(photo=photo, to=copy, user=photo.added_by)
                except PictureRefusedError:
                    return
            yield

    def _club(self) -> Club | None:
        return Club.objects.filter(log=self.job.arguments["log"]).select_related("log").first()

    def title(self) -> str:
        return _("Starting your family")

    def ending(self) -> str:
        games = Count(self.job.total)
        text = ngettext(
            "Your family is started, with %s game.", "Your family is started, with %s games.", games
        )
        return text % games

    def next_page(self) -> Link:
        if club := self._club():
            return Link(club.log.name, reverse("club_members", args=[club.uuid]))
        return Link(_("Clubs"), reverse("clubs"))
