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

from games.formats.army_json import NamedArmy
from games.forms.filters import GameFilter
from games.photos import add_photo
from games.player_notes import write_note
from games.saved_armies import save_army
from games.services import add_game, delete_game
from games.setups.saved import save_setup
from players.access import own_player, player_in
from players.choices import choose
from players.face_services import set_face
from players.models import User
from stratego_stats.api.models import Token, digest_of
from stratego_stats.clubs.services import found_club, join
from stratego_stats.sharing import services as sharing
from stratego_stats.sharing.presenting import presentation
from tests.events import make_event, pair, play_round
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend
from tests.pictures import jpeg
from tests.records import army, party, record
from tests.setups import CLASSIC, with_typed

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

add_photo(game=game, user=ada, data=jpeg())
set_face(player=own_player(ada), colour="mint", portrait=jpeg("red"))
save_army(log=ada.own_log, named=NamedArmy("Generated box", "classic", army(spy=0)))
save_setup(ada, "Generated set-up", CLASSIC, "Bombs on the left")
write_note(user=ada, player=ada.own_log.players.get(name="Дарья"), text="Generated note")
GameFactory(owner=ada, opponent="Away", event="Generated open", round=2)
add_game(me=own_player(ada), record=with_typed(record(opponent="Typed"), CLASSIC))
# Of guests alone, so that it adds nothing to anyone's inbox.
event = make_event(ada, club, ["Cleo", "Dirk", "Eva"], name="Generated cup")
play_round(event)
pair(event)
choose(name="Generated site")
shares += [
    sharing.share_setup(maker=ada, name="Generated set-up", setup=CLASSIC),
    sharing.share_event(maker=ada, event=event, show_names=True),
]

links = {f"/s/{share.token}/": presentation(share).title for share in shares}
(folder / "links.json").write_text(json.dumps(links, ensure_ascii=False, indent=2) + "\n")
for kind in ("json", "csv", "xlsx"):
    call_command("export_games", user="Ada", format=kind, output=folder / f"export.{kind}")
call_command("export_games", user="Ada", format="zip", output=folder / "export.zip")
call_command(
    "export_games", user="Ada", club=club.log.name, format="json", output=folder / "club.json"
)
copy = settings.DATA_DIR / "copy.sqlite3"
connection.cursor().execute("VACUUM INTO %s", [str(copy)])
(folder / "site.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
