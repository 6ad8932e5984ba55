import csv
import datetime
import json
import random
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.formats import Options
from games.importing.checking import check_file
from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from tests.commands import run
from tests.move_records import as_gravon, as_ucc
from tests.records import losses


def played(ruleset, seed, most_moves=900):
    return play_out(Rules(RULESETS[ruleset]), ["alpha", "beta"], random.Random(seed), most_moves)


CLASSIC, BARRAGE = played("classic", 3), played("barrage", 4)
UCC, GRAVON = as_ucc(CLASSIC), as_gravon(BARRAGE)


def check(text, me="nobody", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return check_file("f", data, Options(me, **options), today=datetime.date(2025, 1, 1))


def refusal(text):
    (entry,) = check(text).refused
    return entry.where, " ".join(entry.reasons)


def test_every_real_record_gives_its_known_outcome(reference_data):
    folder = reference_data / "records"
    rows = list(csv.DictReader((folder / "outcomes.csv").read_text().splitlines()))
    status, output = run("check_games", "--json", *(folder / row["file"] for row in rows))
    report = json.loads(output)
    assert (status, len(rows), len(report["skipped"])) == (0, 133, 1)
    for row, game in zip(
        [r for r in rows if r["ruleset"] != "skipped"], report["games"], strict=True
    ):
        winner = next((side["colour"] for side in game["sides"] if side["result"] == "win"), "draw")
        found = [game["ruleset"], str(game["moves"]), winner, game["ending"]]
        assert found == [row[key] for key in ("ruleset", "moves", "winner", "ending")], row["file"]
        lost = [
            losses(text.replace("none", " ") or None)
            for text in (row["red_lost"], row["blue_lost"])
        ]
        assert [side["lost"] for side in game["sides"]] == lost, row["file"]


@settings(max_examples=20)
@given(st.sampled_from(["classic", "barrage", "duel"]), st.integers())
def test_a_random_game_is_written_read_back_and_valid(ruleset, seed):
    game = played(ruleset, seed, 400)
    for write in (as_gravon, as_ucc)[: 2 if ruleset == "classic" else 1]:
        assert [checked.record for checked in check(write(game)).games] == [game]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_reads_the_same_as_windows_saves_it(encoding):
    for text, game in ((UCC, CLASSIC), (GRAVON, BARRAGE)):
        assert check(text.replace("\n", "\r\n").encode(encoding)).games[0].record == game


def test_an_altered_move_battle_or_result_is_refused_at_that_move():
    lines = UCC.splitlines()
    battle = next(n for n, line in enumerate(lines) if "KILLS" in line)

    def with_line(number, *new):
        return "\n".join([*lines[:number], *new, *lines[number + 1 :]])

    assert refusal(with_line(12, "2 RED: 2 4 DOWN OK")) == (
        "move 3",
        "Move 3: Red has no piece on that square.",
    )
    assert refusal(with_line(12))[0] == "move 3"
    where, reason = refusal(with_line(battle, lines[battle].replace("KILLS", "DIES")))
    assert (where, "the record says “DIES" in reason) == (f"move {battle - 9}", True)
    other = "RED" if CLASSIC.winner.colour == "blue" else "BLUE"
    for result in (
        re.sub("RED|BLUE", other, lines[-1]),
        lines[-1].replace("VICTORY", "DRAW_DEFAULT"),
        lines[-1][:-1] + "99",
    ):
        assert refusal(with_line(len(lines) - 1, result))[0] in (
            f"move {CLASSIC.moves}",
            "whole file",
        )
    assert (
        refusal(re.sub(r'(id="5" source="..") target=".."', r'\1 target="C5"', GRAVON))[0]
        == "move 5"
    )
    flipped = re.sub(r'winner="(\d)"', lambda m: f'winner="{3 - int(m[1])}"', GRAVON)
    assert refusal(flipped)[0] == f"move {BARRAGE.moves}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (UCC[:2000], "cut off"),
        (UCC.rstrip().rpartition("\n")[0], "cut off"),
        (GRAVON[:-20], "cut off"),
        (GRAVON.replace("<stratego>", '<!DOCTYPE a [<!ENTITY b "c">]><stratego>'), "DOCTYPE"),
        ("<chess><p>Hello</p></chess>", "no record that the site knows"),
        (GRAVON.replace("barrage", "chess"), 'type="chess"'),
        (UCC + " " * 2_000_000, "larger than 2 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_is_no_whole_record_is_unreadable(text, words):
    assert not check(text).readable
    assert words in refusal(text)[1]


@pytest.mark.parametrize(
    ("tail", "ending", "winner"),
    [
        ("2 RED: NO_MOVE\n{} why\nx RED ILLEGAL 2 148 148", "forfeit", "beta"),
        ("2 RED: 0 0 UP ILLEGAL\n{} why\nx RED ILLEGAL 2 148 148", "forfeit", "beta"),
        ("2 RED: SURRENDER OK\n{} why\nx RED SURRENDER 2 148 148", "resignation", "beta"),
        ("2 RED: SURRENDER OK\n{0} why\n{0} SIGPIPE", "resignation", "beta"),
        ("{0} Game declared a draw after 2 turns\n{0} SIGPIPE", "move_limit", None),
        ("2 RED: {} SIGPIPE - Broken pipe", "forfeit", "beta"),
    ],
)
def test_a_program_that_fails_loses(tail, ending, winner):
    quiet = next(g for seed in range(99) if not (g := played("classic", seed, 2)).strikes)
    text = as_ucc(quiet).partition("Game ends")[0] + tail.format(
        "Game ends on RED's turn - REASON:"
    )
    game = check(text).games[0].record
    assert (game.ending, game.winner and game.winner.name, game.moves) == (ending, winner, 2)


@pytest.mark.parametrize(
    ("kind", "result", "ending", "winner"),
    [
        ("classic", 'type="14" winner="2"', "forfeit", "blue"),
        ("classic", 'type="4" winner="1"', "agreed_draw", None),
        ("classic", 'type="10" winner="3"', "unknown", None),
        ("ultimate lightning", 'type="12" winner="1"', "time", "red"),
    ],
)
def test_a_result_without_a_board_is_kept_without_losses(kind, result, ending, winner):
    game = (
        check(f'<stratego><game type="{kind}"><result {result}/></game></stratego>').games[0].record
    )
    assert (game.ending, game.winner and game.winner.colour) == (ending, winner)
    assert [side.lost for side in game.sides] == [None, None]


def test_the_last_file_may_be_written_j():
    assert check(re.sub(r'(source|target)="K', r'\1="J', GRAVON)).games[0].record == BARRAGE


def test_the_user_says_their_colour_and_a_record_is_added_once_a_name(owner, tmp_path):
    for name in ("a.xml", "b.xml"):
        (tmp_path / name).write_text(GRAVON)
    for name, words in (("a.xml", "1 added"), ("a.xml", "0 added"), ("b.xml", "1 added")):
        assert words in run("import_games", tmp_path / name, "--me", "blue", "--opponent", "Sam")[1]
    assert (
        "is put right"
        in run("import_games", tmp_path / "b.xml", "--me", "red", "--opponent", "Tom")[1]
    )
    assert [side.name for side in owner.own_log.games.last().record().sides] == ["Ada", "Tom"]
    game = owner.own_log.games.first().record()
    assert ([side.name for side in game.sides], game.board) == (["Sam", "Ada"], BARRAGE.board)


@settings(max_examples=300)
@given(
    st.sampled_from([UCC, GRAVON]),
    st.floats(0, 1),
    st.integers(0, 30),
    st.binary(max_size=3) | st.text("0123456789 \nABJ_:²", max_size=4).map(str.encode),
)
def test_a_mangled_record_is_accepted_or_refused_and_never_crashes(text, where, length, noise):
    data = text.encode()
    start = int(len(data) * where**2)
    checked = check(data[:start] + noise + data[start + length :])
    assert len(checked.games) + len(checked.refused) == 1


def test_no_other_result_line_is_believed_of_a_real_log(reference_data):
    codes = ("VICTORY", "ILLEGAL", "SURRENDER", "BAD_SETUP", "DRAW", "DRAW_DEFAULT")
    for path in sorted((reference_data / "records/ucc2012").iterdir())[::6]:
        body, _, last = path.read_text().rstrip().rpartition("\n")
        true = check(path.read_text()).games[0].record
        for side, code in product(("RED", "BLUE"), codes):
            altered = re.sub(r" (RED|BLUE) [A-Z_]+ ", f" {side} {code} ", last)
            assert [game.record for game in check(f"{body}\n{altered}").games] in ([], [true])
