import csv
import io
import re

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from games.formats.workbook import read_tabs
from games.rules import Result
from players.faces import Face
from stratego_stats.tournaments.display import display_event, display_for_members
from stratego_stats.tournaments.services.events import set_presence
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.wall import Wall
from tests.events import SEVEN, enter, key_of, make_event, pair, play_out, play_round


def displayed(event):
    return display_for_members(read_event(event))


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_what_explains_a_figure_adds_up_to_it_in_an_untidy_event(owner, club, system):
    event = make_event(owner, club, system=system, planned_rounds=4)
    play_round(event)
    set_presence(event=event, player=key_of(event, "Cas"), presence="skipping")
    play_round(event)
    set_presence(event=event, player=key_of(event, "Gus"), presence="withdrawn")
    play_round(event)
    enter(event, pair(event)[0], Result.DRAW)

    rows = displayed(event).rows

    assert len(rows) == 7
    for row in rows:
        assert sum(cell.points for cell in row.scoring_cells) == row.score
        assert sum(row.terms) == row.buchholz
        assert sum(row.median_terms) == row.median
    assert [row.player.name for row in rows if row.has_withdrawn] == ["Gus"]


def test_players_whom_nothing_separates_share_a_step_and_see_their_games(owner, club, ada):
    event = make_event(owner, club, ["Ada", "Ben"], planned_rounds=1)
    enter(event, pair(event)[0], Result.DRAW)

    [step] = displayed(event).podium
    page = ada.get(reverse("event_table", args=[event.uuid])).text

    assert (step.rank, step.score, len(step.players)) == (1, 3, 2)
    assert "Podium" in page
    assert "Against those with the same three figures" in page


def test_the_page_follows_a_corrected_result(event, ada):
    url = reverse("event_table", args=[event.uuid])
    assert "when the first round is paired" in ada.get(url).text
    seating = pair(event)[0]
    enter(event, seating, Result.WIN)
    assert 'aria-label="Draw"' not in ada.get(url).text

    enter(event, seating, Result.DRAW)

    page = ada.get(url).text
    assert 'aria-label="Draw"' in page
    assert "Podium" not in page
    assert re.search(r'class="is-me">\s*<th scope="row">.*?</span>\s*Ada\s*</th>', page)


def test_a_display_with_other_names_leaks_no_name_and_no_game(event):
    play_round(event)
    running = read_event(event)
    for state in (running, play_out(event)):
        display = display_event(state, lambda player: Face.of_name(f"Player {player.pk}"))

        html = render_to_string("tournaments/table_body.html", {"display": display})
        html += render_to_string("tournaments/wall_body.html", {"wall": Wall.of(display)})

        assert f"Player {key_of(event, 'Dirk')}" in html
        assert [name for name in SEVEN if name in html] == []
        assert "/games/" not in html


def test_both_downloads_hold_the_table_and_a_name_stays_text(owner, club, ada):
    event = make_event(owner, club, ["=Zed", "Ada", "Ben"], planned_rounds=3)
    play_out(event)

    as_csv = ada.get(reverse("event_table_csv", args=[event.uuid]))
    as_xlsx = ada.get(reverse("event_table_xlsx", args=[event.uuid]))

    titles, first, *_others = csv.reader(io.StringIO(as_csv.content.decode("utf-8-sig")))
    assert titles[:5] == ["Place", "Player", "Score", "Median", "Buchholz"]
    # Two wins and a bye. Ada counts for 10.5, Ben for 5.5, and the bye for 3 times 3.5.
    assert first[:9] == ["1", "'=Zed", "18", "10.5", "26.5", "", "2", "0", "0"]
    assert sorted(first[9::2]) == ["Ada", "Ben", "Bye"]
    assert "standings-spring-open.csv" in as_csv["Content-Disposition"]
    [tab] = [list(rows) for rows in read_tabs(as_xlsx.content)]
    assert list(tab[1][1][:5]) == ["1", "=Zed", "18", "10.5", "26.5"]
