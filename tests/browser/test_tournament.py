import re

import pytest
from playwright.sync_api import expect

from stratego_stats.clubs.services import found_club, join
from tests.factories import UserFactory

pytestmark = pytest.mark.slow

GUESTS = ["Cas", "Dirk", "Eva", "Fem", "Gus"]


def follow(page, name, role="link"):
    """Waits for the next page to load, since what is tapped there may need its script."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def catch_up(page):
    """As when a phone is picked up: the page asks for news now, and not within five seconds."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def set_up(organiser, club):
    organiser.goto(club.get_absolute_url())
    follow(organiser, "Tournaments")
    follow(organiser, "New tournament")
    organiser.get_by_label("Name", exact=True).fill("Spring Open")
    organiser.get_by_role("checkbox", name="Ada").check()
    organiser.get_by_role("checkbox", name="Ben").check()
    organiser.get_by_label("Other players").fill("\n".join(GUESTS))
    organiser.get_by_text("System, rounds and clock").click()
    organiser.get_by_label("Rounds", exact=True).fill("3")
    follow(organiser, "Make the tournament", "button")
    expect(organiser.get_by_role("heading", name="7 players are ready")).to_be_visible()


def link_on_the_wall(organiser):
    follow(organiser, "Show on the wall")
    follow(organiser, "Add a QR code")
    follow(organiser, "Share with the names", "button")
    follow(organiser, "Show on the wall")
    link = organiser.get_by_role("link", name="Scan to follow it").get_attribute("href")
    follow(organiser, "Back to the tournament")
    return link


def play_round(number, organiser, player):
    """Ben wins and says so himself. At the other tables the organiser taps Red."""
    follow(organiser, f"Pair round {number}", "button")
    tables = organiser.locator(".round-table")
    expect(tables).to_have_count(3)
    has_bye = organiser.get_by_text("Ben has a bye").is_visible()
    bens_table = tables.filter(has_text="Ben")

    catch_up(player)
    if has_bye:
        expect(player.get_by_role("heading", name=f"Round {number}: you have")).to_be_visible()
    else:
        seat = re.compile(rf"Round {number}, table \d, (Red|Blue) against \w+")
        expect(player.get_by_role("heading", name=seat)).to_be_visible()
        player.get_by_role("button", name="I won").press("Enter")
        expect(player.get_by_role("link", name="You won")).to_be_visible()
        catch_up(organiser)
        expect(bens_table.get_by_role("link", name="Game")).to_be_visible()

    # By keyboard, since a quick tap where the last one was is taken for half of a double tap.
    for table in tables.filter(has_not_text="Ben").all():
        table.get_by_role("button", name="won").first.press("Enter")
        expect(table.get_by_role("link", name="Game")).to_be_visible()
    expect(organiser.get_by_text("All results are in")).to_be_visible()


def test_seven_players_go_through_three_rounds_to_the_shared_table(on_home_network, owner):
    club = found_club(founder=owner, name="De Maarschalk")
    join(club=club, user=(ben := UserFactory(username="Ben")))
    organiser = on_home_network(owner)
    player = on_home_network(ben)
    visitor = on_home_network()

    set_up(organiser, club)
    visitor.goto(link_on_the_wall(organiser))
    expect(visitor.get_by_text("Not started yet")).to_be_visible()
    player.goto(club.get_absolute_url())
    follow(player, "Tournaments")
    follow(player, "Spring Open")

    for number in (1, 2):
        play_round(number, organiser, player)
        catch_up(visitor)
        expect(visitor.get_by_text(f"Round {number} of 3")).to_be_visible()
        expect(visitor.get_by_role("region", name="Pairings")).to_contain_text("Ben")
    play_round(3, organiser, player)

    catch_up(visitor)
    expect(visitor.get_by_role("heading", name="Podium")).to_be_visible()
    follow(visitor, "The whole table")
    expect(visitor.get_by_role("heading", name="Final standings")).to_be_visible()
    shared = visitor.locator(".standing-rows summary")
    expect(shared).to_have_count(7)
    expect(shared.filter(has_text="Ben")).to_contain_text("Score 18")
    follow(organiser, "See the final standings")
    own = organiser.locator(".standing-rows summary")
    assert shared.all_inner_texts() == own.all_inner_texts()
    assert club.log.games.count() == 9
