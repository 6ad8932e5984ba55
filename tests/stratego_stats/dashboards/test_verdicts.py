"""The sentence with which Insights answers a question."""

import datetime

import pytest

from players.models import Player
from tests.factories import log_games
from tests.records import record, strikes
from tests.support import text_of


def results(wins, losses, **details):
    return [record("win", **details)] * wins + [record("loss", **details)] * losses


def said(client, query):
    verdict = client.get(f"/insights/?{query}").context["verdict"]
    return " ".join([verdict.sentence, *verdict.remarks])


def test_the_answer_comes_before_the_choices_and_the_findings_before_any_question(ada, owner):
    log_games(owner, results(3, 1))
    asked = ada.get("/insights/?metric=win_rate&by=opponent").text
    parts = ["You won 75% of 4 games against Ben.", 'data-chart="insight"', "Ask a question"]
    places = [asked.index(part) for part in (*parts, 'name="metric"', 'class="card filter"')]
    assert places == sorted(places)
    assert "What stands out</h2>" not in asked
    unasked = ada.get("/insights/").text
    assert unasked.index("What stands out</h2>") < unasked.index('id="answer"')


def test_a_small_gap_is_put_down_to_luck_and_a_large_one_is_not(ada, owner):
    log_games(owner, results(4, 2, colour="red") + results(3, 3, colour="blue"))
    assert said(ada, "metric=win_rate&by=colour") == (
        "You won 67% of 6 games as Red. In 6 games as Blue it was 50%. That gap could be luck."
    )
    log_games(owner, results(0, 14, colour="red") + results(14, 0, colour="blue"))
    assert said(ada, "metric=win_rate&by=colour") == (
        "You won 85% of 20 games as Blue. In 20 games as Red it was 20%."
    )


def test_trouble_is_the_lowest_score_against_someone_who_was_played_enough(ada, owner):
    games = results(4, 1) + results(2, 3, opponent="Cas") + results(0, 1, opponent="Dee")
    log_games(owner, games + results(0, 5, opponent="Gus"))
    Player.objects.filter(name="Gus").update(is_archived=True)
    assert said(ada, "metric=score&by=opponent").startswith(
        "You took 40% of the points in 5 games against Cas. In 5 games against Ben it was 80%."
    )


def test_the_last_year_is_held_against_the_one_before(ada, owner):
    for year, wins in ((2021, 4), (2022, 3), (2024, 1)):
        log_games(owner, results(wins, 4 - wins, date=datetime.date(year, 1, 1)))
    assert said(ada, "metric=score&by=year").startswith(
        "You took 25% of the points in 4 games in 2024. In 4 games in 2022 it was 75%."
    )


def test_leads_are_answered_as_a_whole_and_for_whoever_is_looked_at(ada, owner):
    ahead = strikes("1 marshal-bomb, 1 general-bomb, 1 colonel-bomb")
    games = log_games(
        owner, results(2, 1, strikes=ahead) + results(1, 0, strikes=ahead, opponent="Cas")
    )
    assert said(ada, "metric=leads_kept&by=opponent").startswith(
        "You had a clear lead in 4 games, and won 75% of the time. On gravon.de,"
    )
    verdict = ada.get("/insights/?metric=greatest_comeback&player=Ben").context["verdict"]
    assert verdict.sentence.startswith("Ben won from a chance of only")
    assert verdict.link == ("See the greatest comeback, against Ada", games[2].get_absolute_url())


def test_a_mix_is_stated_by_its_largest_part(ada, owner):
    log_games(owner, results(3, 0, ending="flag") + results(1, 0, ending="time"))
    assert said(ada, "metric=endings&by=opponent") == (
        "The most common ending of 4 games against Ben was Flag captured (75%)."
    )


def test_a_name_in_the_sentence_stays_text(ada, owner):
    log_games(owner, [record(opponent="<i>100%s")])
    assert "1 game against &lt;i&gt;100%s." in ada.get("/insights/").text


@pytest.mark.parametrize("metric", ["comebacks", "greatest_comeback", "exchange"])
def test_a_question_that_no_game_answers_says_so(ada, owner, metric):
    log_games(owner, [record()])
    assert "None of these games has" in text_of(ada.get(f"/insights/?metric={metric}"))


@pytest.mark.parametrize(
    ("by", "which"),
    [("result", "ending in a win"), ("ending", "ending in resignation"), ("month", "in Mar 2024")],
)
def test_a_group_is_named_in_words_that_fit_the_sentence(ada, owner, by, which):
    log_games(owner, results(2, 0, ending="resignation", date=datetime.date(2024, 3, 1)))
    assert said(ada, f"metric=games&by={by}") == f"You played 2 games {which}."


def test_two_lucky_games_do_not_push_the_usual_opponent_out_of_the_answer(ada, owner):
    log_games(owner, results(5, 5) + results(2, 0, opponent="Cas"))
    assert said(ada, "metric=win_rate&by=opponent").startswith(
        "You won 50% of 10 games against Ben. In 2 games against Cas it was 100%."
    )
