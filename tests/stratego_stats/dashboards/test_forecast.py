import datetime
import re

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from fitting.tournaments import busiest, in_years, log_loss, outcomes, since
from games.formats.results import read_results
from games.services import add_games
from players.access import player_in
from players.counts import whole_percent
from stratego_stats.clubs.services import found_club
from stratego_stats.dashboards.figures.forecast import forecast_each
from stratego_stats.dashboards.figures.forecast_models import ClubModel, OwnModel
from stratego_stats.dashboards.figures.ratings import SHOWN, Ratings
from tests.commands import run
from tests.factories import log_games
from tests.records import record
from tests.support import text_of

DAY = datetime.date(2024, 1, 1)
HEADER = "date,player_a,player_b,score_a\n"
RESULTS = {1: "win", 0.5: "draw", 0: "loss"}
TOURNAMENTS = "tournaments/games-1994-2011.csv"
# Ada against two others, from either seat and in two spellings, and a game without her.
EVENINGS = [
    (DAY, "Ada", "Ben", 1),
    (DAY, "Cas", "Ada", 0),
    (DAY, "Ben", "ada", 1),
    (DAY + datetime.timedelta(40), "Ben", "Cas", 0.5),
    (DAY + datetime.timedelta(40), "Ada", "Cas", 0),
    (DAY + datetime.timedelta(40), "Ada", "Ben", 1),
]

either_model = pytest.mark.parametrize("model", [OwnModel, ClubModel])


@st.composite
def logs(draw):
    """In runs of one result, which is how ratings and records come to differ."""
    games = []
    day = DAY
    for _ in range(draw(st.integers(0, 12))):
        first, second, *_ = draw(st.permutations("abcd"))
        day += datetime.timedelta(draw(st.sampled_from([0, 0, 7, 900])))
        game = (draw(st.sampled_from([day, day, None])), first, second)
        games += [(*game, draw(st.sampled_from([0, 0.5, 1])))] * draw(st.sampled_from([1, 2, 15]))
    return games


def next_game(games, model, first, second):
    return list(forecast_each([*games, (None, first, second, 1)], model()))[-1]


def points_ahead(games, first, second):
    ratings = Ratings(SHOWN)
    for day, *game in games:
        ratings.play(*game, day)
    if ratings.rating(first) and ratings.rating(second):
        return ratings.rating(first).points - ratings.rating(second).points
    return None


@pytest.fixture
def printed(tmp_path):
    def forecasts(games, *options):
        rows = "".join(",".join(map(str, game)) + "\n" for game in games)
        (tmp_path / "games.csv").write_text(HEADER + rows)
        output = run("forecast_games", tmp_path / "games.csv", *options)[1]
        return [float(line) for line in output.splitlines()]

    return forecasts


@either_model
@given(logs())
def test_the_two_sides_add_up_to_one(model, games):
    assert next_game(games, model, "a", "b") + next_game(games, model, "b", "a") == pytest.approx(1)


@either_model
@given(logs())
def test_where_rating_and_record_point_the_same_way_so_does_the_forecast(model, games):
    ratings = Ratings(SHOWN)
    net_wins = dict.fromkeys([(a, b) for a in "abcd" for b in "abcd"], 0)
    for (day, a, b, score), forecast in zip(games, forecast_each(games, model()), strict=True):
        if net_wins[a, b]:
            ahead = ratings.rating(a).points - ratings.rating(b).points
            if ahead * net_wins[a, b] > 0:
                assert (whole_percent(forecast) - 50) * ahead > 0
        ratings.play(a, b, score, day)
        net_wins[a, b] += 2 * score - 1
        net_wins[b, a] -= 2 * score - 1


@either_model
@given(logs(), st.integers(2, 12))
def test_after_two_losses_or_more_to_a_newcomer_it_is_below_half(model, games, losses):
    games += [(None, "a", "new", 0)] * losses
    assert whole_percent(next_game(games, model, "a", "new")) < 50


@either_model
def test_even_a_champion_is_behind_a_newcomer_who_beat_them_twice(model):
    games = [(DAY, "champion", number, 1) for number in range(200)]
    games += [(DAY, "champion", "new", 0)] * 2
    assert points_ahead(games, "champion", "new") > 0
    assert whole_percent(next_game(games, model, "champion", "new")) < 50


@either_model
@given(logs())
def test_of_two_with_like_ratings_neither_is_all_but_certain(model, games):
    ahead = points_ahead(games, "a", "b")
    if ahead is not None and abs(ahead) < 30:
        assert 0.08 < next_game(games, model, "a", "b") < 0.92


def test_a_first_meeting_goes_by_how_other_first_meetings_went():
    def against_a_stranger(score):
        return next_game([(DAY, "a", number, score) for number in range(20)], OwnModel, "a", "new")

    assert next_game([], OwnModel, "a", "new") == 0.5
    assert against_a_stranger(0) < 0.35 < 0.75 < against_a_stranger(1) < 0.9


def test_two_who_have_only_played_the_owner_are_compared_by_that():
    games = [(DAY, "owner", "weak", 1), (DAY, "owner", "strong", 0)] * 5
    assert next_game(games, OwnModel, "strong", "weak") > 0.65


@pytest.mark.parametrize("options", [(), ("--me", "a")])
def test_a_forecast_knows_only_the_rows_above_it(printed, options):
    def forecasts(second_score):
        games = [(DAY, "a", "b", 1), (DAY, "B", "A", second_score), (DAY, "a", "b", 1)]
        return printed(games, *options)

    assert forecasts(0)[:2] == forecasts(1)[:2]
    assert forecasts(0)[1] < forecasts(0)[0] == 0.5
    assert forecasts(1)[2] < forecasts(0)[2]


def test_a_bad_row_is_named(printed):
    with pytest.raises(CommandError, match="row 3: “2” in the column “score_a”"):
        printed([(DAY, "a", "b", 1), (DAY, "a", "b", 2)])


def test_the_owner_is_found_in_any_spelling_and_must_be_in_the_file(printed):
    assert printed(EVENINGS, "--me", " A DA") == printed(EVENINGS, "--me", "Ada")
    with pytest.raises(CommandError, match="--me names “Adda”, who is in neither"):
        printed(EVENINGS, "--me", "Adda")


@pytest.mark.parametrize("kind", ["own", "family", "club"])
@pytest.mark.parametrize("pair", [("Ada", "Ben"), ("Cas", "Ada"), ("Ben", "Cas")])
def test_the_command_prints_what_the_page_shows(ada, owner, printed, kind, pair):
    log = owner.own_log
    if kind != "own":
        log = found_club(founder=owner, name="Ours", is_family=kind == "family").log
    records = {
        f"test:{number}": record(RESULTS[score], player=a, opponent=b, me=False, date=day)
        for number, (day, a, b, score) in enumerate(EVENINGS)
    }
    add_games(me=player_in(owner, log), records=records)
    page = ada.get(f"/versus/?player={pair[0]}&opponent={pair[1]}&{log.query}")
    options = () if kind == "club" else ("--me", "Ada")
    forecast = printed([*EVENINGS, ("2025-06-01", *pair, 1)], *options)[-1]
    assert page.context["selection"].forecast == pytest.approx(forecast, abs=1e-6)
    percentages = re.search(r"Next game: (\d+)% for \w+, (\d+)% for", text_of(page)).groups()
    assert list(map(int, percentages)) == [whole_percent(forecast), 100 - whole_percent(forecast)]
    assert "against each other and against others" in text_of(page)


def test_a_filter_leaves_the_forecast_as_it_is_unless_the_page_would_contradict_it(ada, owner):
    games = [record("win", opponent=f"Guest {number}", date=DAY) for number in range(30)]
    games += [record("win", colour="red"), *[record("loss", colour="blue")] * 5]
    games += [record("win", opponent=f"Visitor {number}") for number in range(30)]
    log_games(owner, games)

    whole = ada.get("/versus/?opponent=Ben").context["selection"]
    assert whole.rating.points > whole.opponent_rating.points
    assert whole.forecast < 0.5
    as_blue = ada.get("/versus/?opponent=Ben&colour=blue")
    assert as_blue.context["selection"].forecast == whole.forecast
    as_red = text_of(ada.get("/versus/?opponent=Ben&colour=red"))
    assert "Next game" not in as_red
    assert "There is no forecast here" in as_red


def test_rematches_in_real_players_own_logs_are_forecast_better_than_by_their_record(
    reference_data,
):
    games = in_years(read_results((reference_data / TOURNAMENTS).read_bytes()), 2004, 2011)
    rematches = [
        outcome
        for log in busiest(games, 40)
        for outcome in outcomes(log, forecast_each(log, OwnModel()))
        if outcome.is_rematch
    ]
    assert len(rematches) == 6454
    assert log_loss(rematches) < 0.602


def test_real_tournaments_are_forecast_better_than_by_the_usual_systems(reference_data):
    path = reference_data / TOURNAMENTS
    forecasts = [float(line) for line in run("forecast_games", path)[1].splitlines()]
    assert log_loss(since(2009, outcomes(read_results(path.read_bytes()), forecasts))) < 0.4785
