from games.formats import FileFault
from games.rules import RULESETS, Ending, Fault
from games.rules.board import BoardFault
from games.wording.headlines import headline
from games.wording.labels import RULESET_NAMES
from games.wording.problems import SENTENCES
from tests.records import record


def test_everything_that_the_rules_name_has_words():
    assert set(SENTENCES) == {*Fault, *FileFault, *BoardFault}
    assert set(RULESET_NAMES) == set(RULESETS)
    for ending in Ending:
        assert "Ben" in headline(record("draw" if ending.is_draw else "loss", ending))
