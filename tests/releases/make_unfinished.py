"""Stores a generated site of 0.2.0 that is full of unanswered offers and unfinished imports.

It uses that release's own modules, so run it in a checkout of 0.2.0:

STRATEGO_DATA_DIR=$(mktemp -d) PYTHONPATH=. python path/to/make_unfinished.py unfinished.sqlite3.gz

Each case has a user of its own, who is named after it and has to answer. Ada is the other party.
"""

import datetime
import gzip
import os
import sys
from contextlib import suppress
from pathlib import Path
from unittest import mock

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "stratego_stats.settings"
django.setup()

# ruff: noqa: E402
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from games import services
from games.importing import writing
from games.importing.preview import previews
from games.merging import merge_players
from games.models import Game
from players.access import own_player, player_in
from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends import offers
from stratego_stats.friends.models import Offer
from tests.factories import GameFactory, UserFactory, befriend, edit
from tests.records import record

DAY = datetime.date(2024, 3, 9)
SHEET = b"date,opponent,winner\n2024-03-01,Gus,Gus\n2024-03-02,Gus,draw\n2024-03-03,Hal,Hal\n"


def friend(name):
    user = UserFactory(username=name)
    befriend(ada, user)
    return user


def won_against(name, **details):
    return GameFactory(owner=ada, opponent=name, date=DAY, **details)


def merge(gone, kept):
    players = ada.own_log.players
    merge_players(gone=players.get(name=gone), kept=players.get(name=kept))


def upload(name):
    user = UserFactory(username=name)
    job = user.own_log.imports.create(title="games.csv")
    job.files.create(name="games.csv", data=SHEET)
    return own_player(user), job


call_command("migrate", verbosity=0)
ada = UserFactory(username="Ada")

friend("New")
won_against("New", ending="flag", colour="red", lost="scout:3", captured="flag:1", moves=298)

changed = friend("Changed")
game = won_against("Changed")
offers.accept(offer=game.offers.get(), by=changed)
edit(ada, game, opponent="Changed", date=DAY, result="draw")

disputed = friend("Disputed")
game = GameFactory(owner=disputed, opponent="Ada", date=DAY)
offers.dispute(offer=game.offers.get(), reason="It was a draw")

friend("Upheld")
game = won_against("Upheld")
offers.dispute(offer=game.offers.get(), reason="It was a draw")
offers.uphold(offer=game.offers.get())

# Ada corrects her copy of a game that the admin entered, so the club is offered the change.
admin = UserFactory(username="ClubAdmin")
club = found_club(founder=admin, name="Generated club")
join(club=club, user=ada)
game, _ = services.add_game(me=player_in(admin, club.log), record=record(opponent="Ada", date=DAY))
copy = offers.accept(offer=game.offers.get(target=ada.own_log), by=ada)
edit(ada, copy, opponent="ClubAdmin", date=DAY, result="draw")

# The club has a game like the one that a member sends to it.
sender = UserFactory(username="ClubSender")
join(club=club, user=sender)
watched = record(player="ClubSender", opponent="Gus", me=False, date=DAY)
services.add_game(me=player_in(admin, club.log), record=watched)
offers.ignore(offer=Offer.objects.get(target=sender.own_log))
game = GameFactory(owner=sender, opponent="Gus", date=DAY, minutes=45)
offers.send_to_club(game=Game.objects.get(pk=game.pk), club=club.log)

twins = friend("Twins")
offers.accept(offer=won_against("Twins").offers.get(), by=twins)
GameFactory(owner=twins, opponent="Lovelace", result="loss", date=DAY)
players = twins.own_log.players
merge_players(gone=players.get(name="Lovelace"), kept=players.get(name="Ada"))

# One offer comes of a merge. The other waits in the bin while its player is merged away.
friend("Merged")
binned = won_against("Merged")
services.delete_game(game=binned)
GameFactory(owner=ada, opponent="Nickname", result="loss", date=DAY.replace(month=4))
merge("Merged", "Nickname")
services.restore_game(game=binned)

friend("Claimed")
watched = record(player="Countess", opponent="Claimed", me=False, date=DAY)
services.add_game(me=own_player(ada), record=watched, source_key="claimed")
services.claim_games(me=own_player(ada), name="Countess", source_keys={"claimed"})

GameFactory(owner=friend("LookAlike"), opponent="Ada", result="loss", date=DAY)
won_against("LookAlike", minutes=45)

upload("Draft")

me, job = upload("CutOff")
stage = mock.Mock(wraps=services.stage_games, side_effect=[mock.DEFAULT, KeyboardInterrupt])
with mock.patch.multiple(writing, CHUNK=2, stage_games=stage), suppress(KeyboardInterrupt):
    writing.run_import(me=me, job=job, plans=[file.plan for file in previews(me, job, {})])
assert job.games.filter(is_staged=True).count() == 2

snapshot = settings.DATA_DIR / "copy.sqlite3"
connection.cursor().execute("VACUUM INTO %s", [str(snapshot)])
Path(sys.argv[1]).write_bytes(gzip.compress(snapshot.read_bytes(), mtime=0))
