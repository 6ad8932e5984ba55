"""One user's pages among 1,000,000 games of others, against a site that has only theirs.

python -m benchmarks.crowd
"""

import re
import time
from pathlib import Path

from benchmarks.site import (
    Site,
    new_site,
    on_both_databases,
    report,
    report_times,
    seconds_for,
    signed_in,
)
from benchmarks.writers import Client
from tests.server import Server
from tests.visitor import Visitor

OTHERS = 5000
GAMES_EACH = 200
ROUNDS = 101

# Each of the others gets the user's games again, entered by turns as on a real site.
FILL = f"""
from django.db import connection, transaction
from django.test import Client
from games.models import Game, Side
from players.models import Player, User

def copied(model, **changes):
    names = [f.column for f in model._meta.concrete_fields if f.column != "id" or "id" in changes]
    values = ", ".join(changes.get(name, f"t.{{name}}") for name in names)
    return f"INSERT INTO {{model._meta.db_table}} ({{', '.join(names)}}) SELECT {{values}}"

is_sqlite = connection.vendor == "sqlite"
new_uuid = "lower(hex(randomblob(16)))" if is_sqlite else "gen_random_uuid()"
with transaction.atomic(), connection.cursor() as cursor:
    others = [User.objects.create_user(f"user{{n}}") for n in range({OTHERS})]
    logs = "players_log l WHERE l.id > 1"
    for statement in (
        copied(Player, log_id="l.id")
        + f" FROM players_player t, {{logs}} AND t.log_id = 1 AND t.user_id IS NULL",
        copied(Game, log_id="l.id", uuid=new_uuid, entered_by_id="l.owner_id", common_key=new_uuid)
        + f" FROM games_game t, {{logs}} AND t.log_id = 1 ORDER BY t.id, l.id",
        "ANALYZE" if not is_sqlite else "SELECT 1",
        copied(Side, game_id="g.id", player_id="q.id") + ''' FROM games_game g
        CROSS JOIN games_game o CROSS JOIN games_side t CROSS JOIN players_player p
        CROSS JOIN players_player q WHERE g.log_id > 1 AND o.log_id = 1 AND o.source_key != ''
        AND o.source_key = g.source_key AND t.game_id = o.id AND p.id = t.player_id
        AND q.log_id = g.log_id AND (q.key = p.key OR q.user_id > 0 AND p.user_id > 0)''',
    ):
        cursor.execute(statement)
assert Side.objects.count() == 2 * Game.objects.count() == 2 * {(OTHERS + 1) * GAMES_EACH}
for user in others[:1200]:
    (client := Client()).force_login(user)
    print(client.cookies["sessionid"].value)
"""


def round_of(user: Visitor) -> dict[str, float]:
    """The pages after a write, so that no cache answers for the database."""
    start = time.perf_counter()
    game = user.post("/games/new/", opponent="Sam", result="win")
    times = {"save": time.perf_counter() - start}
    user.post(f"{game}delete/")
    return times | {"dashboard": seconds_for(user, "/"), "list": seconds_for(user, "/games/")}


def worker_megabytes(server: Server) -> int:
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    statuses = [Path(f"/proc/{child}/status").read_text() for child in children]
    return max(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) for status in statuses) // 1024


def measure(crowded: Site) -> None:
    with new_site(crowded.postgres) as empty:
        for site in (crowded, empty):
            site.seed("demo", GAMES_EACH)
        sessions = crowded.run(FILL).split()
        if crowded.postgres:  # as autovacuum would have done over the years
            for site in (crowded, empty):
                site.query("VACUUM ANALYZE")
        with crowded.serve(STRATEGO_WORKERS="1") as busy, empty.serve(STRATEGO_WORKERS="1") as calm:
            users = [signed_in(server, "demo") for server in (busy, calm)]
            rounds = [[round_of(user) for user in users] for _ in range(ROUNDS)]
            for page in ("dashboard", "list", "save"):
                times, baselines = ([both[n][page] for both in rounds] for n in (0, 1))
                report_times(f"{crowded.name}, crowded: {page}", times, baselines, 1.3)
            sizes = []
            for number, session in enumerate(sessions, 1):
                other = Client(session).visit(busy.url)
                other.get("/"), other.get("/games/"), other.get("/insights/")
                if number % 300 == 0:
                    sizes.append(worker_megabytes(busy))
    detail = f"after each 300 users: {sizes}"
    report(f"{crowded.name}, crowded: a worker's memory", max(sizes), 150, " MB", detail)
    report(f"{crowded.name}, crowded: its growth over 900 users", sizes[-1] - sizes[0], 2, " MB")


if __name__ == "__main__":
    on_both_databases(measure)
