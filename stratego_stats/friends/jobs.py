"""The long work between logs."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.merging import CannotMergeError, make_one_player
from jobs.batches import batches_of
from jobs.models import Job
from jobs.services import SMALL, start_job
from jobs.work import Link, Steps, Work
from players.models import Log, Player, User
from players.writing import writing
from stratego_stats.friends.connections import offers_between
from stratego_stats.friends.delivery import deliver_now, leave_to
from stratego_stats.friends.models import Channel


class Deliver(Work):
    """Delivers the changes that were left to its job."""

    def steps(self) -> Steps:
        pending = self.job.changes.filter(is_pending=True).order_by("pk")
        sizes = {pk: len(games or []) for pk, games in pending.values_list("pk", "games")}
        self.job.report(total=self.job.done + sum(sizes.values()))
        for key, size in sizes.items():
            deliver_now(list(pending.filter(pk=key).select_related("log")))
            self.job.report(done=self.job.done + size)
            yield

    def title(self) -> str:
        return _("Passing your games on to friends and clubs")

    def ending(self) -> str:
        return _("Your games are passed on to those who played in them.")


class AcceptInvitation(Deliver):
    def title(self) -> str:
        return _("Fetching the games that you played together")

    def ending(self) -> str:
        return _("You are connected. Games that you play together are logged once.")

    def next_page(self) -> Link:
        return Link(_("Inbox"), reverse("inbox"))


class FetchClubGames(AcceptInvitation):
    def title(self) -> str:
        return _("Fetching the games that you played in the club")

    def ending(self) -> str:
        return _("You are a member of the club.")


def start_merge(*, gone: Player, kept: Player, user: User) -> Job:
    arguments = {"gone": gone.pk, "kept": kept.pk, "names": {"gone": gone.name, "kept": kept.name}}
    games = gone.sides.count() + kept.sides.count()
    return start_job("merge", arguments, user=user, log=kept.log, is_small=games <= SMALL)


class MergePlayers(Deliver):
    """The merge is one transaction. Telling other logs of it is what takes long."""

    def steps(self) -> Steps:
        if not self.job.outcome:
            self._merge()
            yield
        yield from super().steps()

    def _merge(self) -> None:
        players = Player.objects.select_related("log")
        try:
            gone = players.get(pk=self.job.arguments["gone"])
            kept = players.get(pk=self.job.arguments["kept"])
            with writing(kept.log):
                leave_to(self.job, make_one_player(gone=gone, kept=kept))
                self.job.report(outcome={"is_merged": True})
        except (Player.DoesNotExist, CannotMergeError):
            self.job.report(outcome={"is_merged": False})

    def can_give_up(self) -> bool:
        return not self.job.outcome

    def title(self) -> str:
        names: dict[str, str] = self.job.arguments["names"]
        return _("Merge %(gone)s into %(kept)s") % names

    def ending(self) -> str:
        if self.job.outcome["is_merged"]:
            return _("They are one player now.")
        return _("Nothing is changed, since these two can no longer be merged.")

    def next_page(self) -> Link:
        if kept := Player.objects.filter(pk=self.job.arguments["kept"]).first():
            return Link(kept.name, reverse("player", args=[kept.pk]))
        return Link(_("Players"), reverse("players"))


class DropOffers(Work):
    """Deletes the offers between two logs that have parted."""

    def steps(self) -> Steps:
        one, other = self.job.arguments["logs"]
        for batch in batches_of(offers_between(one, other)):
            logs = list(Log.objects.filter(pk__in=[one, other]))
            with writing(*logs):
                if Channel.objects.filter(source=one, target=other).exists():
                    return  # they are connected again
                batch.delete()
                self.job.report()
            yield
