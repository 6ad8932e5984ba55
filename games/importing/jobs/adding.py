from collections.abc import Iterator
from functools import cached_property, partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import services
from games.importing import parts
from games.importing.checking import CheckedGame
from games.importing.jobs.reading import ReadFiles
from games.importing.learning import learn
from games.importing.mending import Mending
from games.importing.outcomes import outcome_of, why_nothing
from games.importing.pictures import add_pictures, drop_pictures
from games.importing.planning import Proposal
from games.importing.preview import is_current
from games.importing.publishing import replace_earlier, traces_of
from games.importing.setups import add_library, add_to_games
from games.models import Import, ImportedFile
from games.rules import GameRecord
from games.saved_armies import add_missing_armies
from games.source_keys import source_key
from games.tournaments import count_changed, tournaments
from jobs.batches import in_batches
from jobs.models import Job
from jobs.work import Steps
from players.counts import Count
from players.writing import writing


class AddGames(ReadFiles):
    """With the argument `again`, also the games that the log has already.

    `removals` is how many games the user saw that replacing an earlier import would remove.
    """

    is_worth_listing = True

    def steps(self) -> Steps:
        yield from self._read()
        if not self._is_published:
            if not is_current(self.import_) and self.files:
                self._save_preview()
            if self._needs_the_user():
                yield from self._take_back()
                self._save_preview()
                return
            yield from self._stage()
            self._publish()
            yield
        yield from self._delete_others_staged()
        yield from self._mend()
        if self.import_.log.memberships.filter(user=self.job.user_id).exists():
            yield from self._add_events()
            yield from add_pictures(self.import_, self.me, self.job)
        else:  # the admin has left the club meanwhile
            drop_pictures(self.import_)
        yield from self._delete_parts()
        with writing(self.import_.log):
            self.import_.files.all().delete()
            self._update(answers=None)

    @cached_property
    def mending(self) -> Mending:
        return Mending(self.me, self.import_)

    def can_give_up(self) -> bool:
        return not self._is_published

    def give_up(self) -> Steps:
        """The files and the preview stay, so that it can be tried again."""
        yield from self._take_back()

    def title(self) -> str:
        if self.job.log and self.job.log.is_club:
            return _("Adding the games to %(club)s") % {"club": self.job.log.name}
        return _("Adding your games")

    def ending(self) -> str:
        if count := self.job.outcome.get("added"):
            text = ngettext("%(count)s game is added", "%(count)s games are added", count)
            return text % {"count": Count(count)}
        import_ = Import.objects.filter(pk=self.job.arguments["import"]).defer("preview").first()
        if import_ and (count := (import_.outcome or {}).get("photos")):
            text = ngettext("%(count)s photo is added", "%(count)s photos are added", count)
            return text % {"count": Count(count)}
        if import_ and (import_.outcome or {}).get("setups"):
            return _("Your set-ups are added")
        if import_ and count_changed((import_.outcome or {}).get("events")):
            return _("The tournaments are added")
        why = why_nothing(import_.outcome, import_.log) if import_ else ""
        return f"{_('Nothing is added.')} {why}".strip()

    @property
    def _is_published(self) -> bool:
        return Import.objects.filter(pk=self.import_.pk, state=Import.State.DONE).exists()

    def _read(self) -> Steps:
        if not self._is_published:
            yield from super()._read()
        elif not self.job.outcome.get("is_mended", True) or self.job.outcome.get("awaits_events"):
            yield from self._load()

    def _needs_the_user(self) -> bool:
        """There is a question, or an offer to replace that is not the one that they saw."""
        if any(read.awaits_an_answer for read in self.files):
            return True
        removals = len(self.proposal.replacement.removed)
        seen: int = self.job.arguments.get("removals", 0)
        if self.proposal.replaces:
            return removals != seen
        return removals > 0 and seen == 0

    def _take_back(self) -> Steps:
        for _count in self._delete_staged(self.import_.games.all()):
            yield
        self._update(state=Import.State.DRAFT, written=0)

    def _delete_others_staged(self) -> Steps:
        """Replaced games, or those of an import that was cut off in an earlier version."""
        for _count in self._delete_staged(self.import_.log.games.exclude(imported_by=self.import_)):
            yield

    def _stage(self) -> Steps:
        yield from self._delete_others_staged()
        if not self.job.outcome:
            # An earlier version may have staged these under other answers, and then been cut off.
            for _count in self._delete_staged(self.import_.games.all()):
                yield
            self.job.report(outcome={"is_staging": True})
        self._free_spellings()
        staged = set(self.import_.games.values_list("source_key", flat=True))
        entries = list(self._entries())
        waiting = [entry for entry in entries if entry[0] not in staged]
        done = len(entries) - len(waiting)
        self.job.report(done=done, total=len(entries))
        for batch in in_batches(waiting, parts.GAMES_A_PART):
            done += len(batch)
            report = partial(self._report, done)
            services.stage_games(me=self.me, job=self.import_, entries=batch, first=report)
            yield

    def _free_spellings(self) -> None:
        """Or the new player's games would go to whoever had that spelling."""
        if keys := self.proposal.naming.freed_spellings():
            with writing(self.import_.log):
                self.import_.log.spellings.filter(key__in=keys).delete()
                self.job.report()

    def _entries(self) -> Iterator[tuple[str, str, GameRecord]]:
        """As `stage_games` takes them."""
        proposal = self.proposal
        removed = proposal.replacement.removed if proposal.replaces else []
        keys_in_use = {game.source_key for game in removed}
        adds_again = self.job.arguments.get("again") and not proposal.replaces
        for number, plan in enumerate(proposal.plans):
            new = {id(game) for game in plan.new}
            for place, game in enumerate(plan.games):
                if id(game) in new:
                    prefix = services.SUCCESSOR if game.source_key in keys_in_use else ""
                    yield prefix + game.source_key, game.identity, game.record
                elif adds_again:
                    yield source_key("again", self.import_.uuid, number, place), "", game.record

    def _report(self, done: int) -> None:
        self.job.report(done=done)
        Import.objects.filter(pk=self.import_.pk).update(written=done)

    def _publish(self) -> None:
        proposal = self.proposal
        replacement = proposal.replacement
        traces = traces_of(self.import_, proposal)
        removed = len(replacement.removed) if proposal.replaces else 0
        kept = len(replacement.kept) if proposal.replaces else 0
        outcome = outcome_of(proposal.plans, removed=removed, kept=kept)
        with writing(self.import_.log):
            if proposal.replaces:
                added = replace_earlier(self.import_, replacement)
            else:
                added = services.publish_games(of_import=self.import_)
            is_club = self.import_.log.is_club
            cleared = tournaments().clear_replaced(self.import_, proposal) if is_club else []
            if added or kept:
                ImportedFile.objects.bulk_create(traces)
            armies = [army for plan in proposal.plans for army in plan.file.armies]
            add_missing_armies(log=self.import_.log, armies=armies)
            learn(self.me, self.files, proposal.naming.names, self.answers)
            outcome["setups"] = sum(add_library(self.me, p.file.library) for p in proposal.plans)
            if added != outcome["added"]:  # some are added once more, which the results leave out
                outcome["results"] = {}
            outcome["added"] = added
            self._update(state=Import.State.DONE, total=added + kept, outcome=outcome, preview=None)
            # What is mended is the user's own seat and set-ups, and a club's import has neither.
            has_known_games = any(plan.already_there for plan in proposal.plans)
            is_mended = is_club or not has_known_games
            to_do = {"is_mended": is_mended, "awaits_events": is_club, "cleared_events": cleared}
            self.job.report(outcome={"added": added, **to_do})

    def _add_events(self) -> Steps:
        if not self.job.outcome.get("awaits_events"):
            return
        cleared = self.job.outcome["cleared_events"]
        report = yield from tournaments().import_events(
            self.import_, self.me, self.proposal, cleared, self.job
        )
        with writing(self.import_.log):
            self._update(outcome={**(self.import_.outcome or {}), "events": report})
            self.job.report(outcome={**self.job.outcome, "awaits_events": False})

    def _mend(self) -> Steps:
        if self.job.outcome.get("is_mended", True):
            return
        plans = self.proposal.plans
        games: list[tuple[int, CheckedGame]] = [
            (number, game) for number, plan in enumerate(plans) for game in plan.already_there
        ]
        names_opponent = any(plan.file.names_opponent for plan in plans)
        outcome = self.import_.outcome or {}
        setups = outcome.get("setups", 0)
        for batch in in_batches(games, parts.GAMES_A_PART):
            self.mending.mend(batch, names_opponent=names_opponent)
            setups += add_to_games(self.me, [game for _file, game in batch])
            self.job.report()
            yield
        with writing(self.import_.log):
            self._update(outcome={**outcome, "mended": self.mending.count, "setups": setups})
            self.job.report(outcome={**self.job.outcome, "is_mended": True})


class AddGamesByCommand(AddGames):
    """The command has read its files itself. If it is killed, its import ends absent."""

    can_resume = False

    def __init__(self, job: Job, proposal: Proposal | None = None) -> None:
        super().__init__(job)
        self._has_proposal = proposal is not None
        if proposal:
            self.proposal = proposal

    def _read(self) -> Steps:
        if not self._has_proposal and not self._is_published:
            raise InterruptedError
        yield
