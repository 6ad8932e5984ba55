"""Sending many games of one's own log to a club, as one could do one by one."""

from collections.abc import Sequence
from typing import cast

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.changes import GAMES_A_CHANGE
from games.models import GameQuerySet, Side
from jobs.batches import in_batches
from jobs.models import Job
from jobs.services import SMALL, start_job
from jobs.work import Link, Steps, Work
from players.counts import Count
from players.models import Log, Player, User
from players.writing import writing
from stratego_stats.friends.delivery import deliver_now, leave_to
from stratego_stats.friends.models import Offer
from stratego_stats.friends.offering import as_change, offer_change
from stratego_stats.friends.player_mapping import PlayerMapping


def unsent(games: GameQuerySet, club: Log) -> GameQuerySet:
    """Less those that the club has or has deleted, and those that it is being asked about."""
    games = games.exclude(common_key__in=club.games.values("common_key"))
    games = games.exclude(common_key__in=club.purged_games.values("common_key"))
    return games.exclude(pk__in=club.offers.values("game"))


def strangers_in(games: GameQuerySet, club: Log) -> list[Player]:
    """The players of these games who would become new guests of the club."""
    sides = Side.objects.filter(game__in=games)
    players = list(Player.objects.filter(pk__in=sides.values("player")).order_by("key"))
    mapping = PlayerMapping(players, club)
    return [player for player in players if mapping.find(player) is None]


def start_sending(*, user: User, games: GameQuerySet, club: Log) -> Job:
    """`games` are of the user's own log. Doing it twice adds nothing."""
    keys = list(unsent(games, club).in_order_of_play().values_list("pk", flat=True))
    is_small = len(keys) <= SMALL
    return start_job("send_games", {"games": keys}, user=user, log=club, is_small=is_small)


class SendGames(Work):
    """The job's log is the club's. Its outcome counts the games `sent`, and those `in_doubt`."""

    def steps(self) -> Steps:
        own_log = Log.objects.get(owner=self.job.user_id)
        keys = self.job.arguments["games"]
        self.job.report(total=len(keys))
        self._deliver()
        for batch in in_batches(keys[self.job.done :], GAMES_A_CHANGE):
            self._send(own_log, batch)
            yield
            self._deliver()

    def _send(self, own_log: Log, batch: Sequence[int]) -> None:
        """Nothing goes to a club that the user has left meanwhile."""
        club = self._club
        with writing(club):
            changes = offer_change(as_change(own_log, batch), club, is_sent=True)
            leave_to(self.job, changes)
            sent = sum(len(change.games or []) for change in changes)
            in_doubt = Offer.objects.open().filter(game__in=batch, target=club).count()
            outcome = {
                "sent": self._count("sent") + sent,
                "in_doubt": self._count("in_doubt") + in_doubt,
            }
            self.job.report(done=self.job.done + len(batch), outcome=outcome)

    def _deliver(self) -> None:
        """The club offers its new games to the other members who played them."""
        deliver_now(list(self.job.changes.filter(is_pending=True).select_related("log")))

    @property
    def _club(self) -> Log:
        return cast(Log, self.job.log)

    def _count(self, name: str) -> Count:
        return Count(self.job.outcome.get(name, 0))

    def title(self) -> str:
        return _("Sending your games to %(club)s") % {"club": self._club.name}

    def ending(self) -> str:
        sentences = []
        if sent := self._count("sent"):
            text = ngettext(
                "%(count)s game is sent to %(club)s.", "%(count)s games are sent to %(club)s.", sent
            )
            sentences.append(text % {"count": sent, "club": self._club.name})
        if in_doubt := self._count("in_doubt"):
            text = ngettext(
                "%(count)s game may be there already, and waits for you in the inbox.",
                "%(count)s games may be there already, and wait for you in the inbox.",
                in_doubt,
            )
            sentences.append(text % {"count": in_doubt})
        return " ".join(sentences) or _("There was nothing new to send.")

    def next_page(self) -> Link:
        if self._count("in_doubt"):
            return Link(_("Inbox"), reverse("inbox"))
        if self._club.memberships.filter(user=self.job.user_id).exists():
            return Link(_("See the games"), f"{reverse('games')}?{self._club.query}")
        return Link(_("Clubs"), reverse("clubs"))
