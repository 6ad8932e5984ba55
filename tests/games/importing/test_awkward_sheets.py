"""Each reference sheet with one trait of a real one, from its upload to the log."""

import json
from collections import Counter

from tests.factories import games_of
from tests.games.importing.steps import add, own_results, upload
from tests.support import text_of, undone_afterwards


def fault_in(client, user, data, expected):
    url = upload(client, data)
    preview = client.get(url)
    shown = preview.context["preview"]
    notes = [note["text"] for kind in ("remarks", "faults") for note in shown[kind]["rows"]]
    for sheet in shown["sheets"]:
        notes += [asked["text"] for asked in sheet["open_questions"] + sheet["settled_questions"]]
    said = " ".join(note for note in notes if " ".join(note.split()) in text_of(preview)).lower()
    add(client, url)
    games = games_of(user)
    results = own_results(user)
    found = {
        "games": len(games),
        "wins": results.count("win"),
        "draws": results.count("draw"),
        "losses": results.count("loss"),
        "rulesets": Counter(game.ruleset for game in games),
        "first": str(games[0].date) if games else None,
    }
    needed = expected.get("a_message_naming")
    if needed and not any(word.lower() in said for word in needed):
        return f"no message: {said}"
    is_right = all(expected.get(figure, value) == value for figure, value in found.items())
    is_pointed_out = any(word.lower() in said for word in expected.get("or_a_message_naming", []))
    return "" if is_right or is_pointed_out else str(found)


def test_every_awkward_sheet_gives_its_totals_or_its_message(ada, owner, reference_data):
    folder = reference_data / "awkward"
    faults = {}
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        with undone_afterwards():
            faults[name] = fault_in(ada, owner, (folder / name).read_bytes(), expected)
    assert len(faults) == 22
    assert {name: fault for name, fault in faults.items() if fault} == {}
