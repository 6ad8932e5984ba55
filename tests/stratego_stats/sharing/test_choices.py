"""What a link shows changes only when its maker means it to."""

import pytest

from stratego_stats.sharing.models import Share
from tests.factories import GameFactory, UserFactory
from tests.support import form_values, text_of


@pytest.fixture
def open_tab(ada):
    """Opens a link's page, and gives a function that changes choices there, however much later."""

    def opened(link):
        shown = form_values(ada.get(link.get_absolute_url()), "choices")

        def choose(**choices):
            values = {
                name: value for name, value in (shown | choices).items() if value is not False
            }
            page = ada.post(f"{link.get_absolute_url()}change/", values, follow=True)
            link.refresh_from_db()
            return page

        return choose

    return opened


def test_an_older_tab_neither_shows_the_names_again_nor_ends_the_freeze(share, game, open_tab):
    link = share("stats/")
    older = open_tab(link)
    open_tab(link)(show_names=False, frozen=True)
    older(days="7")
    assert not link.show_names
    assert link.frozen_on
    assert link.expires_at


def test_an_older_tab_neither_shows_hidden_notes_nor_takes_the_end_away(share, game, open_tab):
    link = share(game, show_names=True, show_notes=True)
    older = open_tab(link)
    open_tab(link)(show_notes=False, days="1")
    end = link.expires_at
    older(show_place=True)
    assert (link.show_place, link.show_notes, link.expires_at) == (True, False, end)


def test_a_tab_that_shows_an_end_which_is_gone_still_hides_the_names(share, game, open_tab):
    link = share(game, show_names=True, days="1")
    older = open_tab(link)
    open_tab(link)(days="")
    older(show_names=False)
    assert (link.show_names, link.expires_at) == (False, None)


def test_what_was_hidden_is_shown_again_when_that_is_asked(share, game, open_tab):
    link = share(game, show_names=False)
    open_tab(link)(show_names=True)
    assert link.show_names


@pytest.mark.parametrize("days", ["", "30"])
def test_a_page_of_0_2_0_never_shows_more_of_a_link_that_was_changed(ada, share, game, days):
    link = share("stats/", show_names=False, frozen=True, days="1")
    before = Share.objects.values().get()
    as_first_shown = {"show_names": "on", "days": days}
    page = ada.post(f"{link.get_absolute_url()}change/", as_first_shown, follow=True)
    assert "That page was out of date" in text_of(page)
    assert Share.objects.values().get() == before


def test_a_page_of_0_2_0_still_hides_things(ada, share, game):
    link = share(game, show_names=True, show_notes=True)
    ada.post(f"{link.get_absolute_url()}change/", {"show_place": "on", "days": "1"})
    link.refresh_from_db()
    assert (link.show_names, link.show_notes, link.show_place) == (False, False, False)
    assert link.expires_at


@pytest.mark.parametrize(
    ("choices", "is_warned"),
    [
        ({"show_notes": True}, True),
        ({"show_place": True}, True),
        ({"show_notes": True, "show_names": True}, False),
        ({"show_names": False}, False),
    ],
)
def test_hiding_names_warns_that_notes_may_name_people(ada, share, game, choices, is_warned):
    page = ada.get(share(game, **choices).get_absolute_url())
    assert ("may name people" in text_of(page)) == is_warned


def test_a_link_is_unfrozen_only_by_the_button_under_the_warning(
    ada, client, owner, share, game, open_tab
):
    link = share("stats/", frozen=True)
    GameFactory(owner=owner)
    page = open_tab(link)(days="7")
    assert "frozen" not in form_values(page, "choices")
    assert "The frozen figures are lost for good" in text_of(page)
    assert "Wins 1" in text_of(client.get(link.link))
    for _ in range(2):
        page = ada.post(f"{link.get_absolute_url()}unfreeze/", follow=True)
        assert "follows your games again" in text_of(page)
    assert "Wins 2" in text_of(client.get(link.link))


def test_revoking_twice_is_harmless_and_an_outsider_learns_nothing(ada, share, game, signed_in):
    revoke = f"{share(game).get_absolute_url()}revoke/"
    outsider = signed_in(UserFactory())
    while_it_exists = text_of(outsider.post(revoke, follow=True))
    assert Share.objects.exists()
    for _ in range(2):
        assert "The link is revoked" in text_of(ada.post(revoke, follow=True))
    assert not Share.objects.exists()
    assert text_of(outsider.post(revoke, follow=True)) == while_it_exists
