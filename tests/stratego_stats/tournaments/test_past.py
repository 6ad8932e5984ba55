import datetime
import json
from itertools import groupby

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from games.formats import Options
from games.formats.readers import read_file
from games.importing.answers import as_player
from games.rules import Result
from jobs.models import Job
from jobs.services import run_due_jobs
from stratego_stats.clubs.services import found_club
from stratego_stats.tournaments.models import Entrant, Event, Pairing
from stratego_stats.tournaments.past import batches, importing
from stratego_stats.tournaments.past.occasions import Row, occasions_of
from stratego_stats.tournaments.services.events import change_event, delete_event, set_presence
from stratego_stats.tournaments.state import read_event
from tests.events import enter, key_of, make_event, pair, play_out, play_round
from tests.games.importing.steps import add, change
from tests.real_events import as_sheet, read_real_events

TITLES = "date,event,round,player,opponent,winner\n"
FIRST_ROUNDS = TITLES + (
    "2023-03-04,Spring Open,1,Ada,Ben,Ada\n"
    "2023-03-04,Spring Open,1,Cas,Dirk,Cas\n"
    "2023-03-04,Spring Open,1,Eva,bye,\n"
    "2023-03-04,Spring Open,2,Eva,Ada,Ada\n"
    "2023-03-04,Spring Open,2,Ben,Cas,draw\n"
    "2023-03-04,Spring Open,2,Dirk,,\n"
)
WHOLE = FIRST_ROUNDS + (
    "2023-03-05,Spring Open,3,Ada,Cas,Ada\n"
    "2023-03-05,Spring Open,3,Dirk,Eva,Eva\n"
    "2023-03-05,Spring Open,3,Ben,-,Ben\n"
)
SCORES = {"Ada": 18, "Eva": 13, "Ben": 10, "Cas": 10, "Dirk": 8}


@pytest.fixture
def admin(signed_in, owner):
    return signed_in(owner)


def upload(client, club, *contents):
    files = [SimpleUploadedFile("f", content.encode()) for content in contents]
    return client.post(f"/games/files/?{club.log.query}", {"files": files})["Location"]


def bring(client, club, *contents):
    url = upload(client, club, *contents)
    add(client, url)
    return url


def undo(client, url):
    client.post(f"{url}undo/")
    run_due_jobs()


def table(event):
    state = read_event(Event.objects.get(pk=event.pk))
    return [(row.rank, state.players[row.player].name, *row.figures) for row in state.standings]


def scores(club):
    return {name: score for _rank, name, score, *_rest in table(club.log.events.get())}


def test_a_sheet_becomes_a_finished_tournament_with_its_byes(admin, club):
    url = upload(admin, club, WHOLE)
    facts = "Swiss · 5 players · 3 rounds · 3 byes · points 6–3–1 · first: Ada"
    preview = admin.get(url).text
    assert facts in preview
    assert "Byes: 3" in preview
    assert "Left out" not in preview
    assert not club.log.events.exists()

    page = add(admin, url)

    event = club.log.events.get()
    assert event.get_absolute_url() in page.text
    assert scores(club) == SCORES
    assert read_event(event).is_finished
    assert (event.first_day.day, event.last_day.day) == (4, 5)
    assert club.log.games.count() == 6
    assert set(club.log.players.values_list("name", flat=True)) == set(SCORES)


def test_a_longer_sheet_completes_a_renamed_tournament_and_is_undone_by_itself(admin, club):
    first = bring(admin, club, FIRST_ROUNDS)
    event = club.log.events.get()
    after_two_rounds = table(event)
    change_event(event=event, name="Lente")

    longer = bring(admin, club, WHOLE)
    again = admin.get(upload(admin, club, WHOLE))

    assert scores(club) == SCORES
    assert set(club.log.games.values_list("event", flat=True)) == {"Lente"}
    assert not again.context["preview"]["has_more_events"]
    undo(admin, longer)
    assert table(event) == after_two_rounds
    assert read_event(club.log.events.get()).is_finished
    undo(admin, first)
    assert not club.log.events.exists()


def test_each_day_may_have_a_file_of_its_own(admin, club):
    bring(admin, club, TITLES + WHOLE.removeprefix(FIRST_ROUNDS))
    bring(admin, club, FIRST_ROUNDS)
    assert scores(club) == SCORES


def test_a_corrected_sheet_corrects_the_table(admin, club):
    bring(admin, club, WHOLE)
    event = club.log.events.get()
    corrected = WHOLE.replace("3,Dirk,Eva,Eva", "3,Ben,Eva,Eva").replace("Ben,-,Ben", "Dirk,,")

    url = bring(admin, club, corrected)

    assert club.log.events.get() == event
    assert scores(club) == SCORES | {"Ben": 5, "Dirk": 13}
    undo(admin, url)
    assert not club.log.events.exists()


def test_a_tournament_that_was_played_on_outlasts_the_undo(admin, club):
    url = bring(admin, club, FIRST_ROUNDS)
    event = club.log.events.get()
    change_event(event=event, planned_rounds=3)
    play_round(event)
    played_on = table(event)

    undo(admin, url)
    assert len(read_event(event).open_seatings) == 4

    bring(admin, club, FIRST_ROUNDS)
    assert table(club.log.events.get()) == played_on


def test_a_deleted_tournament_comes_back_from_its_sheet_without_new_games(admin, club):
    bring(admin, club, WHOLE)
    club.log.events.all().delete()

    url = upload(admin, club, WHOLE)
    assert "Add the tournaments" in admin.get(url).text
    assert "Undo this import" in add(admin, url).text

    assert url in admin.get(f"/games/files/?{club.log.query}").text
    assert scores(club) == SCORES
    assert club.log.games.count() == 6


def test_the_result_page_does_not_link_to_a_deleted_tournament(admin, club):
    url = bring(admin, club, WHOLE)
    event = club.log.events.get()
    delete_event(event=event)
    page = admin.get(url)
    assert "Spring Open" in page.text
    assert event.get_absolute_url() not in page.text


def test_a_long_history_comes_and_goes_a_few_whole_tournaments_at_a_time(admin, club, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_A_STEP", 1)
    years = [WHOLE.removeprefix(TITLES).replace("2023", year) for year in ("2021", "2022")]
    url = upload(admin, club, WHOLE + "".join(years))
    report = Job.report
    tables = []

    def count_tables(job, **changes):
        tables.append(Pairing.objects.count())
        report(job, **changes)

    monkeypatch.setattr(Job, "report", count_tables)
    add(admin, url)
    undo(admin, url)
    assert [count for count, _same in groupby(tables)] == [0, 9, 18, 27, 18, 9, 0]


def test_a_round_that_is_paired_while_an_import_runs_is_not_made_twice(admin, club, monkeypatch):
    bring(admin, club, FIRST_ROUNDS)
    event = club.log.events.get()
    plan_events = importing.plan_events

    def plan_and_pair(*arguments, **options):
        plans = plan_events(*arguments, **options)
        change_event(event=event, planned_rounds=3)
        pair(event)
        return plans

    url = upload(admin, club, WHOLE)
    monkeypatch.setattr(importing, "plan_events", plan_and_pair)
    add(admin, url)
    assert not Job.objects.exclude(problem="").exists()
    seated = [key for s in read_event(event).seatings_in(3) for key in s.pairing.player_keys]
    assert len(seated) == len(set(seated)) == 5


def test_a_name_that_is_mapped_in_the_preview_takes_its_bye_along(admin, club):
    url = upload(admin, club, WHOLE.replace("Eva", "Evelien"))
    rows = admin.get(url).context["preview"]["names"]["rows"]
    field = next(row["field"] for row in rows if "Evelien" in row.values())
    change(admin, url, {field: as_player("Eva")})
    add(admin, url)
    assert scores(club) == SCORES


def test_what_is_left_out_of_a_table_is_said(admin, club):
    sheet = WHOLE + (
        "2023-03-05,Spring Open,3,Ada,Ben,Ben\n"
        "2023-03-05,Spring Open,Final,Ada,Eva,Eva\n"
        "2022-08-01,Worlds,1,Ada,Xavi,Ada\n"
        "2022-08-01,Worlds,2,Ada,Yara,Yara\n"
    )
    url = upload(admin, club, sheet)
    for page in (admin.get(url), add(admin, url)):
        assert "Ada is in round 3 twice, so Ada against Ben is left out" in page.text
        assert "1 game has no round number" in page.text
        assert "These are the games of only one of its players." in page.text
    assert scores(club) == SCORES
    assert club.log.games.count() == 10


def test_a_tournament_without_dates_or_a_first_round_has_all_its_pages(admin, club):
    sheet = TITLES + ",Cup,2,Ada,Ben,Ada\n,Cup,3,Ben,Ada,Ada\n,Cup,4,Ada,Ben,Ada"
    assert "Round 1 has no games." in admin.get(bring(admin, club, sheet)).text
    key = club.log.events.get().uuid
    pages = [
        reverse(name, args=[key])
        for name in ("event", "event_table", "event_players", "event_wall")
    ]
    pages += [reverse("event_round", args=[key, 1]), reverse("club_events", args=[club.uuid])]
    for page in pages:
        assert "Cup" in admin.get(page).text


def test_ones_own_log_gets_the_games_and_no_tournament(admin, owner):
    file = SimpleUploadedFile("f", WHOLE.encode())
    add(admin, admin.post("/games/files/", {"files": [file]})["Location"])
    assert owner.own_log.games.count() == 6
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("titles", "game", "row", "is_won"),
    [
        ("Red,Blue,Result", "Ada,Ben,1-0", "Cas,Vrij,1-0", True),
        ("Red,Blue,Result", "Ada,Ben,1-0", "(bye),Cas,0-1", True),
        ("Red,Blue,Result", "Ada,Ben,1-0", ",Cas,", True),
        ("Red,Blue,Result", "Ada,Ben,1-0", "Cas,,bye", True),
        ("Red,Blue,Result", "Ada,Ben,1-0", "Cas,bye,½-½", False),
        ("Red,Blue,Result", "Ada,Ben,1-0", "Cas,,0-1", None),
        ("Winner,Loser", "Ada,Ben", "Cas,", True),
        ("player_a,player_b,score_a", "Ada,Ben,1", "Cas,,1", True),
        ("player_a,player_b,score_a", "Ada,Ben,1", "Cas,bye,0", False),
        ("player,opponent,winner", "Ada,Ben,Ben", "Cas,,Dirk", None),
    ],
)
def test_a_row_without_an_opponent_is_a_bye_unless_it_was_lost(titles, game, row, is_won):
    sheet = f"Toernooi,Ronde,{titles}\nOpen,1,{game}\nOpen,1,{row}\nOpen,2,{game}\n"
    reading = read_file(sheet.encode(), Options(me="Zoe"))
    byes = [(bye.player, bye.event, bye.round, bye.is_won) for bye in reading.byes]
    assert byes == ([] if is_won is None else [("Cas", "Open", 1, is_won)])
    assert [entry.is_skipped for entry in reading.entries] == [False, is_won is not None, False]


@pytest.mark.parametrize(
    ("games", "sizes"),
    [
        ("0:1ab 0:2ac 7:1ad 7:2de", [2, 2]),  # each week
        ("0:1ab 0:2ac 7:1de 7:2df", [2, 2]),  # with other players
        ("0:1ab 0:2ac 365:3ad", [2, 1]),  # a year on
        ("0:1ab 0:1cd 30:2ac 60:3ad", [4]),  # a league
        ("0:1ab 7:2ac 14:1cd 14:2bd", [4]),  # with postponed games
        ("0:1ab 0:2ac 0:1ac 0:2ab", [2, 2]),  # morning and afternoon
        ("-:1ab -:2ac -:1ac -:2ab", [2, 2]),  # without dates
        ("0:1ab 0:2ac 0:3ad 0:2bd 0:3bc 0:1cd", [6]),  # sorted by player
        ("0:1ab 0:2ac 0:1ab", [3]),  # a row typed twice
        ("0:1ab -:1cd 0:2ac", [3]),  # a forgotten date
    ],
)
def test_one_name_on_several_occasions_makes_several_tournaments(games, sizes):
    rows = []
    for game in games.split():
        day, (number, red, blue) = game.split(":")
        date = None if day == "-" else datetime.date(2020, 1, 1) + datetime.timedelta(int(day))
        rows.append(Row(int(number), red, blue, Result.WIN, date))
    assert [len(occasion.rows) for occasion in occasions_of("Club night", rows)] == sizes


def test_real_sheets_give_the_published_tables(owner, club, reference_data, tmp_path, capsys):
    usual = [real for real in read_real_events(reference_data) if real.history.points == (6, 3, 1)]
    small = [real for real in usual if len(real.published) <= 12]
    with_byes = [real for real in small if any(m.blue is None for m in real.history.meetings)]
    round_robins = [real for real in small if real.history.system == "round_robin"]
    chosen = with_byes[:2] + round_robins[:1]
    (tmp_path / "events.csv").write_text(as_sheet(chosen))

    call_command("import_games", tmp_path / "events.csv", user=owner.username, club=club.log.name)

    assert "Tournaments: 3 added, 0 completed." in capsys.readouterr().out
    for real, event in zip(chosen, club.log.events.order_by("first_day"), strict=True):
        ours = [
            (name, score, buchholz, median) for _, name, score, median, buchholz in table(event)
        ]
        assert ours == [(f"p{key}", *figures) for key, *figures in real.published]


def export(client, club, query="", kind="json"):
    response = client.get(f"/games/export.{kind}?{club.log.query}{query}")
    return b"".join(response.streaming_content).decode()


def without_game_ids(exported):
    events = json.loads(exported)["events"]
    for seating in (s for event in events for tables in event["rounds"] for s in tables):
        seating["game"] = bool(seating["game"])
    return events


def test_an_export_brings_a_clubs_tournaments_to_another_club(admin, owner, club, event):
    play_round(event)
    set_presence(event=event, player=key_of(event, "Gus"), presence=Entrant.Presence.WITHDRAWN)
    enter(event, pair(event)[0], Result.DRAW)
    settings = {"system": "round_robin", "planned_rounds": None, "points_win": 9}
    play_out(make_event(owner, club, ["Ada", "Ben", "Cas"], ruleset="barrage", **settings))
    make_event(owner, club, ["Ada", "Nieuw"], name="Still to come", round_minutes=40)
    exported = export(admin, club)
    other = found_club(founder=owner, name="De Spion")

    url = bring(admin, other, exported, exported, export(admin, club, kind="csv"))
    bring(admin, other, exported)
    bring(admin, club, exported)
    bring(admin, club, export(admin, club, kind="csv"))

    assert without_game_ids(export(admin, other)) == without_game_ids(exported)
    assert export(admin, club) == exported
    tables = [list(map(table, c.log.events.order_by("pk"))) for c in (club, other)]
    assert tables[0] == tables[1]
    assert len(without_game_ids(export(admin, club, "&ruleset=barrage"))) == 1
    undo(admin, url)
    assert not other.log.events.exists()


@pytest.mark.parametrize(
    ("key", "value", "path"),
    [
        ("version", 2, "version"),
        ("points", {"win": "6"}, "points.win"),
        ("planned_rounds", None, "planned_rounds"),
        ("last_day", "2001-01-01", "last_day"),
        ("rounds", [[{"red": ["Ada"]}]], "rounds.0.0.red"),
    ],
)
def test_a_damaged_tournament_in_an_export_is_named_and_left_out(key, value, path):
    whole = {"version": 1, "name": "Open", "first_day": "2020-01-01", "system": "swiss"}
    whole |= {"planned_rounds": 3, "points": {"win": 2, "draw": 1, "loss": 0}}
    document = {"version": 1, "games": [], "events": [whole, whole | {key: value}]}
    reading = read_file(json.dumps(document).encode(), Options(me="Ada"))
    assert len(reading.events) == 1
    assert [remark.values["text"] for remark in reading.remarks] == [f"events.1.{path}"]
