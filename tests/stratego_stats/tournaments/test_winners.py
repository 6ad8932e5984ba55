from games.rules import Result
from stratego_stats.clubs.services import found_club
from stratego_stats.tournaments.services.events import delete_event
from tests.events import DAY, enter, make_event, play_out, play_round
from tests.support import links_in, text_of

WON = "Winner of Spring Open"


def of_two(organiser, club, names=("Ada", "Ben"), **settings):
    return make_event(organiser, club, names, planned_rounds=1, **settings)


def test_the_winner_gets_the_milestone_once_the_last_result_is_in(ada, club, event):
    pages = ["/milestones/", f"/milestones/?log={club.log.pk}"]
    play_round(event)
    assert not any(WON in text_of(ada.get(page)) for page in pages)
    state = play_out(event)
    for page in pages:
        response = ada.get(page)
        assert WON in text_of(response)
        assert event.get_absolute_url() in links_in(response)
    assert WON not in text_of(ada.get(f"{pages[1]}&player=Ben"))
    last = state.seating_of(state.winners[0], 3)
    assert WON in text_of(ada.get(last.pairing.game.get_absolute_url()))


def test_it_moves_with_a_corrected_result_also_to_a_guest(ada, owner, club):
    event = of_two(owner, club)
    (seating,) = play_out(event).seatings
    assert WON in text_of(ada.get("/milestones/"))
    enter(event, seating, Result.WIN if seating.red.name == "Ben" else Result.LOSS)
    assert WON not in text_of(ada.get("/milestones/"))
    assert WON in text_of(ada.get(f"/milestones/?log={club.log.pk}&player=Ben"))


def test_ones_own_pages_follow_a_change_that_touches_only_the_club(ada, owner, club):
    event = of_two(owner, club)
    play_out(event)
    pages = ["/", "/figures/", "/milestones/", "/review/"]
    assert [page for page in pages if WON not in text_of(ada.get(page))] == []
    delete_event(event=event)
    assert [page for page in pages if WON in text_of(ada.get(page))] == []


def test_a_club_shows_only_its_own_tournaments(ada, owner, club):
    other = found_club(founder=owner, name="De Spion")
    play_out(of_two(owner, club))
    later = DAY.replace(day=16)
    play_out(of_two(owner, other, name="Secret Cup", first_day=later, last_day=later))
    assert "Winner of Secret Cup and 1 other tournament" in text_of(ada.get("/milestones/"))
    assert "Secret Cup" not in ada.get(f"/milestones/?log={club.log.pk}").text
