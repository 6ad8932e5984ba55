"""How long pairing takes, as a ratio to a signed-in /about/, and how it compares with real rounds.

python -m benchmarks.tournaments DATA_FOLDER
"""

import sys
import time
from pathlib import Path

from benchmarks.site import compare, new_site, report, report_times, seconds_for, signed_in
from stratego_stats.tournaments.engine.history import System
from tests.real_events import read_real_events
from tests.visitor import Visitor

ROUNDS_PLAYED = 7
TURNS = 11

FILL = """
import random
from games.rules import Result
from players.models import User
from stratego_stats.clubs.services import found_club
from tests.events import enter, make_event, pair

user = User.objects.get()
club = found_club(founder=user, name="Federation")
names = [f"Player {{number}}" for number in range({players})]
event = make_event(user, club, names, planned_rounds={rounds} + 2)
chance = random.Random(1)
for _ in range({rounds}):
    for seating in pair(event):
        enter(event, seating, chance.choices(list(Result), [7, 1, 7])[0])
print(event.get_absolute_url())
"""


def time_pairing(user: Visitor, event: str, players: int, target: int) -> None:
    next_round = f"{event}rounds/{ROUNDS_PLAYED + 1}/"
    times = []
    baselines = []
    for _ in range(TURNS):
        start = time.perf_counter()
        user.post(f"{next_round}pair/")
        times.append(time.perf_counter() - start)
        user.get(next_round)  # fails unless that round is there
        user.post(f"{next_round}take-back/")
        seconds_for(user, "/about/")
        baselines.append(seconds_for(user, "/about/"))
    report_times(
        f"pairing round {ROUNDS_PLAYED + 1} of {players} players", times, baselines, target
    )


def time_event(players: int, target: int) -> None:
    with new_site() as site:
        site.seed("demo", 0)
        event = site.run(FILL.format(players=players, rounds=ROUNDS_PLAYED)).strip()
        with site.serve() as server:
            user = signed_in(server, "demo")
            time_pairing(user, event, players, target)
            compare(user, f"{players} players, the round's page", event, 40)
            compare(user, f"{players} players, the wall, viewed again", f"{event}wall/", 5)


def compare_with_real_rounds(folder: Path) -> None:
    swiss = [event for event in read_real_events(folder) if event.history.system is System.SWISS]
    rounds = [(event, number) for event in swiss for number in range(2, event.history.rounds + 1)]
    gaps = [both for event, number in rounds if (both := event.squared_gaps(number))]
    larger = sum(ours > real for real, ours in gaps)
    report(
        f"squared gaps in score over {len(gaps):,} real Swiss rounds",
        sum(ours for _real, ours in gaps),
        sum(real for real, _ours in gaps),
        detail=f"ours are larger in {larger}; {len(rounds) - len(gaps)} had a rematch",
    )


if __name__ == "__main__":
    time_event(128, target=200)
    compare_with_real_rounds(Path(sys.argv[1]))
