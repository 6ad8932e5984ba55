"""After any adds, edits, deletions and merges, milestones equal a recount of the plain records.

The recount asks of every game whether the history up to there deserves a milestone.
"""

import datetime
import random
from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from games import services
from games.merging import merge_players
from games.rules import BOARD_RULES, RULESETS, Ending, Rules, Strike
from players.access import own_player
from stratego_stats.dashboards.figures.milestones.catalogue import MILESTONES, collect
from stratego_stats.dashboards.reading import read_history
from tests.factories import log_games
from tests.records import party, simulate_with_any_armies
from tests.support import undone_afterwards

# Bea never meets Ben, so those two can be merged.
PAIRS = [("Ada", "Ben"), ("Ada", "Bea"), ("Ada", "Cas"), ("Cas", "Bea")]
DAYS = [None, *(datetime.date(2024, 3, day) for day in range(1, 7))]
STEPS = ["add", "edit", "back-date", "delete", "restore", "merge"]


def random_game(rng):
    if rng.random() < 0.1:
        results, flags = rng.choice([("WLL", "100"), ("LLW", "001")])
        return party("first_flag", results, flags, date=rng.choice(DAYS))
    ruleset = rng.choice(list(RULESETS.values()))
    house_rules = rng.sample(BOARD_RULES, rng.randint(0, 2) if ruleset.has_board else 0)
    names = rng.sample(rng.choice(PAIRS), 2)
    game = simulate_with_any_armies(Rules(ruleset, frozenset(house_rules)), names, rng)
    game = replace(game, date=rng.choice(DAYS))
    if rng.random() < 0.5:
        return game
    sides = tuple(replace(side, lost=rng.choice([side.lost, None])) for side in game.sides)
    return replace(game, sides=sides, strikes=(), ending=rng.choice([game.ending, Ending.UNKNOWN]))


def with_bea_as_ben(game):
    sides = (replace(side, name=side.name.replace("Bea", "Ben")) for side in game.sides)
    return replace(game, sides=tuple(sides))


class Seen:
    """One record from one player's side."""

    def __init__(self, key, game, name):
        self.key = key
        self.game = game
        self.seat = [side.name for side in game.sides].index(name)
        self.own = game.sides[self.seat]
        self.won = self.own.result == "win"
        self.other = None if game.is_party else game.sides[1 - self.seat]
        self.opponent = self.other and self.other.name
        self.army = game.army_of(self.own)
        self.their_army = self.other and game.army_of(self.other)
        self.taken = (self.their_army and self.other.lost) or {}

    def struck(self, attacker, defender):
        return Strike(self.seat, attacker, defender, "attacker_wins") in self.game.strikes

    def feats(self):
        game = self.game
        lost = self.own.lost
        rules = game.house_rules | RULESETS[game.ruleset].always
        standing = self.army.pieces() if self.army else []
        for rank, count in (lost or {}).items() if self.army else ():
            for _ in range(count):
                standing.remove(rank)
        fought = self.won and self.army and game.ending != "forfeit"
        return {
            "first_win": self.won,
            "draw": self.own.result == "draw",
            "first_flag": self.won and (game.ending == "flag" or "flag" in self.taken),
            "no_move": self.won and game.ending == "immobilization",
            "marshal_captured": "marshal" in self.taken,
            "no_marshal": fought and "marshal" not in standing,
            "few_losses": fought and lost is not None and 4 * len(standing) >= 3 * self.army.size,
            "outnumbered": fought and self.army.size < self.their_army.size,
            "every_bomb": "bomb" in self.taken
            and self.taken["bomb"] == self.their_army["bomb"]
            and not rules & {"one_time_bombs", "movable_bombs"},
            "spy": self.struck("spy", "marshal"),
            "scout_flag": self.struck("scout", "flag"),
            "last_miner": self.struck("miner", "flag") and standing.count("miner") == 1,
        }


def letters(games):
    return "".join(game.own.result[0] for game in games)


def deserved(so_far):
    """Each milestone that holds after these games, with the opponent that it is against."""
    last = so_far[-1]
    between = letters(game for game in so_far if last.opponent and game.opponent == last.opponent)
    leads = [between[:n].count("w") - between[:n].count("l") for n in range(len(between) + 1)]
    day = last.game.date
    holds = last.feats() | {
        "first_game": True,
        "ten_games": len(so_far) >= 10,
        "hundred_games": len(so_far) >= 100,
        "three_in_a_day": day and [game.game.date for game in so_far].count(day) >= 3,
        "both_colours": {"red", "blue"} <= {game.own.colour for game in so_far if game.won},
        "hundred_pieces": sum(sum(game.taken.values()) for game in so_far) >= 100,
        "streak": "www" in letters(so_far),
        "champion": False,  # games alone never earn it
        "revenge": "lllw" in between,
    }
    against = {"beaten": "w" in between, "lead": min(leads) < 0 < leads[-1]}
    assert {*holds, *against} == {milestone.key for milestone in MILESTONES}
    return [
        *((key, None) for key, is_so in holds.items() if is_so),
        *((key, last.opponent) for key, is_so in against.items() if is_so),
    ]


def recount(records, name):
    in_order = sorted(records, key=lambda game: (records[game].date or datetime.date.min, game.pk))
    seen = [
        Seen(game.pk, records[game].completed(), name)
        for game in in_order
        if name in [side.name for side in records[game].sides]
    ]
    first_deserved = {}
    for count, game in enumerate(seen, 1):
        for milestone in deserved(seen[:count]):
            first_deserved.setdefault(milestone, game.key)
    return sorted((key, game) for (key, _opponent), game in first_deserved.items())


def check(log, records):
    log.refresh_from_db()
    for player in log.players.all():
        earned = collect(read_history(log).plays_of(player.pk)).earned
        found = sorted((one.milestone.key, one.play.game) for one in earned)
        assert found == recount(records, player.name)


@settings(max_examples=12)
@given(
    seed=st.integers(0, 10**6),
    games=st.integers(5, 30),
    steps=st.lists(st.sampled_from(STEPS), min_size=3, max_size=8),
)
@example(seed=0, games=125, steps=["back-date", "merge"])
def test_milestones_equal_a_naive_recount_after_any_edits(owner, seed, games, steps):
    rng = random.Random(seed)
    me = own_player(owner)
    with undone_afterwards():
        start = [random_game(rng) for _ in range(games)]
        records = dict(zip(log_games(owner, start), start, strict=True))
        binned = {}
        check(me.log, records)
        for step in steps:
            game = rng.choice(list(records))
            game.refresh_from_db()
            players = {player.name: player for player in me.log.players.all()}
            new = random_game(rng)
            if "Bea" not in players:
                new = with_bea_as_ben(new)
            if step == "merge" and {"Bea", "Ben"} <= players.keys():
                merge_players(gone=players["Bea"], kept=players["Ben"])
                records = {key: with_bea_as_ben(record) for key, record in records.items()}
                binned = {key: with_bea_as_ben(record) for key, record in binned.items()}
            elif step in ("edit", "back-date"):
                records[game] = new if step == "edit" else replace(records[game], date=DAYS[1])
                services.change_game(me=me, game=game, record=records[game], version=game.version)
            elif step == "delete" and len(records) > 1:
                services.delete_game(game=game)
                binned[game] = records.pop(game)
            elif step == "restore" and binned:
                game, record = binned.popitem()
                services.restore_game(game=game)
                records[game] = record
            else:
                records[services.add_game(me=me, record=new)[0]] = new
            check(me.log, records)
