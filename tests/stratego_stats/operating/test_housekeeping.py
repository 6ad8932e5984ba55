import datetime

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from games.models import Game, Import, ImportFile
from games.services import delete_game, stage_games
from jobs.models import Job
from jobs.services import run_due_jobs
from players.access import own_player
from stratego_stats.common.mail.limits import reserve
from stratego_stats.friends.models import Invitation
from stratego_stats.operating import housekeeping
from stratego_stats.sharing.models import SentMail
from tests.factories import GameFactory
from tests.records import record


def test_each_thing_is_cleared_when_its_time_is_up_and_no_sooner(owner, ada, clock):
    start = timezone.now().replace(tzinfo=None)
    me = own_player(owner)
    kept = GameFactory(owner=owner)
    delete_game(game=GameFactory(owner=owner))
    me.log.players.get(name="Ben").invitations.create(maker=owner)
    me.log.imports.create(title="finished", state=Import.State.DONE)
    killed = me.log.imports.create(title="killed", state=Import.State.RUNNING)
    killed.files.create(name="games.csv", data=b"x")
    stage_games(me=me, job=killed, entries=[("key", "", record())], first=bool)
    LogEntry.objects.log_actions(owner.pk, [owner], CHANGE)
    reserve(owner, "gran@example.com")
    cache.set("address", 1, 60 * 60 * 12)

    def left_after(**time):
        clock((start + datetime.timedelta(**time)).isoformat())
        housekeeping.tidy()
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM cache")
            (entries,) = cursor.fetchone()
        models = (ImportFile, SentMail, Invitation, Game, Session, LogEntry)
        return [entries, *(model.objects.count() for model in models)]

    assert left_after(hours=11) == [1, 1, 1, 1, 3, 1, 1]
    assert left_after(hours=25) == [0, 0, 0, 1, 2, 1, 1]
    assert left_after(days=13) == [0, 0, 0, 1, 2, 1, 1]
    assert left_after(days=29) == [0, 0, 0, 0, 2, 1, 1]
    assert left_after(days=179) == [0, 0, 0, 0, 1, 1, 0]
    assert left_after(days=181) == [0, 0, 0, 0, 1, 0, 0]
    assert (Game.objects.get(), Import.objects.get().title) == (kept, "finished")


def test_tidying_is_one_job_at_a_time_of_which_the_latest_is_kept(owner, ada):
    Session.objects.update(expire_date=timezone.now())
    for _ in range(2):
        housekeeping.start_tidying()
        housekeeping.start_tidying()
        run_due_jobs()
    assert (Job.objects.get().state, Session.objects.count()) == ("done", 0)
