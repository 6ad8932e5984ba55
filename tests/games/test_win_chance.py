import pytest
from django.core.management import CommandError

from games.rules import RULESETS, Rules
from games.rules.chance import chance_model
from tests.commands import run
from tests.records import losses

HEADER = "ruleset,lost_a,lost_b\n"


@pytest.fixture
def win_chance(tmp_path):
    def printed(text):
        (tmp_path / "positions.csv").write_text(text)
        return run("win_chance", tmp_path / "positions.csv")[1].splitlines()

    return printed


def test_it_prints_side_as_chance_for_each_row_without_a_database(win_chance):
    rows = "classic,none,none\nbarrage,scout:1,marshal:1 spy:1\nclassic,flag:1,general:1\n"
    barrage = chance_model(Rules(RULESETS["barrage"]))
    ahead = barrage.chance(losses("scout:1"), losses("marshal:1 spy:1"))
    assert win_chance(HEADER + rows) == ["0.500000", f"{ahead:.6f}", "0.000000"]


def test_a_file_as_people_save_it_gives_the_same(win_chance):
    saved = "My positions\n\nLost B;RULESET;Lost A\n\nMaarschalk: 1, spies:1;Barrage;scout:1\n"
    assert win_chance(saved) == win_chance(HEADER + "barrage,scout:1,marshal:1 spy:1\n")


def test_a_row_without_a_chance_keeps_its_line_and_says_why(win_chance, capsys):
    rows = "dvorak,none,none,\nclassic,,none,\nclassic,none,none,rescue\n,none,none,\n"
    assert win_chance(f"ruleset,lost_a,lost_b,house_rules\n{rows}") == ["", "", "", "0.500000"]
    reasons = capsys.readouterr().err
    assert "row 2: These rules have no chance" in reasons
    assert "row 3: An empty cell means not recorded" in reasons


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("barrage,none,bomb:2", "row 3: lost_b has only 1 bomb"),
        ("barrage,major:1,none", "row 3: .*major"),
        ("classic,7:1,none", "row 3: .*“7”"),
        ("chess,none,none", "row 3: “chess” in the column “ruleset”"),
        ("classic,flag:1,flag:1", "row 3: Both sides lost the flag"),
    ],
)
def test_a_bad_row_is_named_and_refuses_the_file(win_chance, row, message):
    with pytest.raises(CommandError, match=message) as refusal:
        win_chance(f"{HEADER}classic,none,none\n{row}\n")
    assert refusal.value.returncode == 2
