"""Stores a small generated site as this version keeps it, under the version's number.

STRATEGO_DATA_DIR=$(mktemp -d) python manage.py shell --command "import tests.releases.make"
"""

import gzip
import json
import tomllib
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from games.forms.filters import GameFilter
from games.services import add_game, delete_game
from players.access import own_player, player_in
from players.models import User
from stratego_stats.api.models import Token, digest_of
from stratego_stats.clubs.services import found_club, join
from stratego_stats.sharing import services as sharing
from stratego_stats.sharing.presenting import presentation
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend
from tests.records import party, record

version = tomllib.loads(Path("pyproject.toml").read_text())["project"]["version"]
(folder := Path("tests/releases", version)).mkdir()

call_command("collectstatic", verbosity=0)
call_command("seed_demo", user="Ada", games=12, password=PASSWORD)
ada = User.objects.get()
ben = UserFactory(username="Ben")
befriend(ada, ben)
game = GameFactory(owner=ada, opponent="Дарья", place="Café", notes="=1+1\nand a second line")
GameFactory(owner=ada, opponent="Ben", ending="flag")
delete_game(game=GameFactory(owner=ada, opponent="Binned"))
add_game(me=own_player(ada), record=party("most_flags", "DDL", "110"))
join(club=(club := found_club(founder=ada, name="Generated club")), user=ben)
add_game(me=player_in(ada, club.log), record=record(opponent="Cleo"))
figures = sharing.share_figures(maker=ada, kind="stats", chosen=GameFilter({}, me=own_player(ada)))
sharing.set_frozen(share=figures, frozen=True)
shares = [
    figures,
    sharing.share_game(maker=ada, game=game),
    sharing.share_ladder(maker=ada, log=club.log),
]
Token.objects.create(user=ada, name="Generated", digest=digest_of("generated"))

links = {f"/s/{share.token}/": presentation(share).title for share in shares}
(folder / "links.json").write_text(json.dumps(links, ensure_ascii=False, indent=2) + "\n")
for kind in ("json", "csv", "xlsx"):
    call_command("export_games", user="Ada", format=kind, output=folder / f"export.{kind}")
copy = settings.DATA_DIR / "copy.sqlite3"
connection.cursor().execute("VACUUM INTO %s", [str(copy)])
(folder / "site.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
