from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.formats import UnreadableFileError
from games.gc_tuning import collect_less_often
from games.importing.for_clubs import check_for_log
from games.importing.planning import propose_plainly
from games.importing.services import import_here
from games.management.database import add_club_argument, add_user_argument, player_for
from games.management.file_command import FileCommand
from games.wording.problems import explain
from jobs.services import take_over_and_finish


class Command(FileCommand):
    help = (
        "Check the games in files, and add the valid ones to a user's or a club's log, each once."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_user_argument(parser)
        add_club_argument(parser)

    def handle(self, **options: Any) -> None:
        me = player_for(options["user"], options["club"])
        collect_less_often()
        files = self.check_paths(options, partial(check_for_log, me))
        take_over_and_finish(me.log.jobs.all())  # they may add some of these games
        proposal = propose_plainly(me, files)
        files = [plan.file for plan in proposal.plans]
        for file in files:
            if file.games and not file.names_me and not me.log.is_club:
                remark = _(
                    "Nobody in it is called %(name)s, so none of its games counts as yours. "
                    "If one of its players is you, import it again with --me and that name; "
                    "for a move record, with --me red or --me blue and --opponent NAME."
                )
                file.remarks.append(remark % {"name": options["me"] or me.name})
        title = ", ".join(path.name for path in options["files"])
        try:
            work = import_here(me=me, title=title, proposal=proposal, exports=self.full_exports)
        except UnreadableFileError as error:
            message = f"{explain(error.problem)} {_('Nothing is added.')}"
            raise CommandError(message, returncode=2) from error
        if (added := work.job.outcome.get("added")) is None:
            reason = work.job.get_problem_display() or _(
                "Another import into this log was started."
            )
            raise CommandError(f"{reason} {_('Nothing is added.')}")
        for number, file in enumerate(files):
            file.remarks += work.mending.remarks(number)
        counts = {"added": added, "already_there": sum(len(file.games) for file in files) - added}
        summary = _("%(added)d added, %(already_there)d already there, %(refused)d refused.") % {
            **counts,
            "refused": sum(len(file.refused) for file in files),
        }
        if self.full_exports:
            outcome = work.import_.outcome or {}
            counts["photos"] = outcome.get("photos", 0)
            counts["photos_left_out"] = outcome.get("photos_left_out", 0)
            photos = _("Photos: %(photos)d added, %(photos_left_out)d left out.") % counts
            summary = f"{summary} {photos} {outcome.get('why_left_out', '')}".strip()
        if events := (work.import_.outcome or {}).get("events"):
            counts["events"] = events["new"]
            counts["events_completed"] = events["completed"]
            made = _("Tournaments: %(events)d added, %(events_completed)d completed.") % counts
            summary = f"{summary} {made}"
            files[-1].remarks += [
                f"{event['name']}: {note}" for event in events["rows"] for note in event["notes"]
            ]
        self.finish(files, summary, as_json=options["json"], **counts)
