import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.formats import FileFault, Options, UnreadableFileError
from games.formats.sheet import read_sheet
from tests.commands import run
from tests.games.formats.home_sheets import LANGUAGES, LAYOUTS, ME, NEED_NO_TITLES, history, write

WITHOUT_KNOWN_TITLES = (*NEED_NO_TITLES, "other titles")


def outcomes(text, readings=()):
    entries = read_sheet(text.encode(), Options(ME, readings=frozenset(readings))).entries
    assert all(entry.record for entry in entries), text
    records = [entry.record for entry in entries]
    return [(r.date, {side.name for side in r.sides}, r.winner and r.winner.name) for r in records]


def check(layout, language, seed):
    chance = random.Random(seed)
    games = history(layout, chance)
    text = write(games, layout, language, chance)
    played = [(game.date, {game.first, game.second}, game.winner) for game in games]
    try:
        readings = [outcomes(text)]
    except UnreadableFileError as error:
        if error.problem.code is FileFault.NO_LAYOUT and layout in WITHOUT_KNOWN_TITLES:
            return  # it asks what the columns hold
        if error.problem.code is not FileFault.OPEN_QUESTION:
            raise AssertionError(text) from error
        readings = [outcomes(text, [answer]) for answer in error.outline.questions[-1].readings]
    assert played in readings, text


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=40)
@given(language=st.sampled_from(list(LANGUAGES)), seed=st.integers(0, 2**32))
def test_a_history_is_read_back_the_same_or_gets_a_question(layout, language, seed):
    check(layout, language, seed)


def test_the_awkward_sheets_give_their_totals_or_say_why_not(reference_data):
    folder = reference_data / "awkward"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        me = ["--me", expected["me"]] if expected["me"] else []
        report = json.loads(run("check_games", folder / name, "--json", *me)[1])
        said = json.dumps([report["refused"], report["remarks"]], ensure_ascii=False).casefold()
        results = Counter(s["result"] for g in report["games"] for s in g["sides"] if s["me"])
        found = {"wins": results["win"], "draws": results["draw"], "losses": results["loss"]}
        found["games"] = len(report["games"])
        found["rulesets"] = Counter(game["ruleset"] for game in report["games"])
        found["first"] = report["games"] and report["games"][0]["date"]
        is_right = all(found[key] == expected[key] for key in found.keys() & expected.keys())
        if not (is_right and "a_message_naming" not in expected):
            words = expected.get("a_message_naming") or expected.get("or_a_message_naming", [])
            assert (found["games"], any(word.casefold() in said for word in words)) == (0, True), (
                name
            )
