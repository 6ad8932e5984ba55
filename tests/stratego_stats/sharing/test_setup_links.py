"""Sharing a set-up on purpose: by a link of its own, or in a game's link."""

import pytest
from django.test import Client
from django.urls import reverse

from games.services import add_game, note_setups
from games.setups.saved import change_setup, delete_setup, save_setup
from games.templatetags.setups import setup_picture
from players.access import own_player, player_in
from stratego_stats.sharing.models import Share
from tests.factories import PASSWORD, UserFactory
from tests.games.rules.test_setups import recorded
from tests.records import record
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER, with_typed
from tests.support import form_values, links_in, text_of


def shows(page, setup, colour=None):
    return setup_picture(setup, colour) in page.text


def path_of(link):
    return reverse("shared", args=[link.token])


@pytest.fixture
def saved(owner):
    return save_setup(owner, "The <fort>", CLASSIC, "Ben never finds it")


@pytest.fixture
def link(share, saved):
    return share(f"setup/{saved.uuid}/")


@pytest.fixture
def typed_game(owner):
    typed = with_typed(record(), CLASSIC, FLAG_IN_THE_CORNER)
    return add_game(me=own_player(owner), record=typed)[0]


def test_a_link_has_the_picture_the_text_and_the_name_but_not_the_notes(link, client):
    page = client.get(path_of(link))
    assert shows(page, CLASSIC)
    assert f'data-copy="{CLASSIC}"' in page.text
    assert "The <fort> A Stratego set-up, shared by Ada · 40 pieces" in text_of(page)
    assert "<fort>" not in page.text
    assert "never finds" not in page.text


def test_the_card_draws_the_squares(share, owner, link, client):
    other = share(f"setup/{save_setup(owner, 'The <fort>', CLASSIC.mirrored()).uuid}/")
    first, second = (client.get(f"{path_of(each)}card.png").content for each in (link, other))
    assert first.startswith(b"\x89PNG")
    assert first != second


def test_it_stays_as_it_was_shared_until_it_is_revoked(link, saved, ada, client):
    delete_setup(change_setup(saved, "Renamed", BARRAGE))
    assert shows(client.get(path_of(link)), CLASSIC)
    assert "The <fort>" in text_of(ada.get("/shares/"))
    ada.post(f"{link.get_absolute_url()}revoke/")
    assert client.get(path_of(link)).status_code == 404
    assert ada.post(f"{path_of(link)}copy/").status_code == 404


def test_what_is_stored_keeps_its_form(link):
    assert link.frozen_setup == {
        "version": 1,
        "name": "The <fort>",
        "setup": "6225M26292/5872S63853/4B736752B3/B4B2443BFB",
    }


def test_a_double_tap_makes_one_link_and_its_only_choice_is_how_long_it_works(
    share, saved, link, ada
):
    assert share(f"setup/{saved.uuid}/") == link
    assert list(ada.get(link.get_absolute_url()).context["choices"].fields) == ["days"]


def test_it_is_sent_by_email_with_its_card(link, ada, smtp, client):
    ada.post(link.get_absolute_url(), {"to": "gran@example.com"})
    *_, image = smtp.messages[0].walk()
    assert image.get_content() == client.get(f"{path_of(link)}card.png").content


def test_a_child_shares_one_only_if_allowed(owner, signed_in):
    child = owner.children.create(user=UserFactory(verified=False)).user
    url = reverse("share_setup", args=[save_setup(child, "Mine", CLASSIC).uuid])
    signed_in(child).post(url)
    assert not Share.objects.exists()
    owner.children.update(may_share=True)
    signed_in(child).post(url)
    assert child.shares.count() == 1


def test_a_reader_copies_it_once_and_without_the_notes(link, friend, ben):
    first = ben.post(f"{path_of(link)}copy/")
    copy = friend.own_log.saved_setups.get()
    assert (copy.name, copy.setup, copy.notes) == ("The <fort>", CLASSIC, "")
    change_setup(copy, "From Ada", CLASSIC, "Try it on Sam")
    second = ben.post(f"{path_of(link)}copy/")
    assert first["Location"] == second["Location"] == copy.get_absolute_url()
    assert friend.own_log.saved_setups.count() == 1


def test_a_full_library_says_so(link, friend, ben, monkeypatch):
    monkeypatch.setattr("games.setups.saved.MOST_SAVED_SETUPS", 0)
    assert "Delete one first" in text_of(ben.post(f"{path_of(link)}copy/", follow=True))


@pytest.mark.parametrize("way", ["login", "signup"])
def test_a_visitor_comes_back_to_it_from_signing_in_or_up(link, friend, client, way):
    page = client.post(f"{path_of(link)}copy/", follow=True)
    (url,) = [url for url in links_in(page, f"/accounts/{way}/") if "next=" in url]
    fields = {
        "login": {"login": "Ben", "password": PASSWORD},
        "signup": {"username": "Cas", "email": "cas@example.com", "password1": PASSWORD},
    }
    page = client.post(url, fields[way], follow=True)
    assert page.request["PATH_INFO"] == path_of(link)
    assert "Copy to my set-ups" in text_of(page)


def test_signing_up_is_not_offered_where_it_needs_an_invitation(link, client, settings):
    settings.SIGNUP = "invitation"
    assert "Make an account" not in text_of(client.get(path_of(link)))


def test_a_games_link_has_nothing_to_copy(share, typed_game, ben):
    assert ben.post(f"{path_of(share(typed_game, show_setup=True))}copy/").status_code == 404


def test_a_games_link_shows_the_makers_own_setup_once_they_choose_that(share, typed_game, ada):
    link = share(typed_game)
    assert "setup-picture" not in Client().get(path_of(link)).text
    choices = form_values(ada.get(link.get_absolute_url()), "choices")
    ada.post(f"{link.get_absolute_url()}change/", choices | {"show_setup": "on"})
    page = Client().get(path_of(link))
    assert shows(page, CLASSIC)
    assert page.text.count("setup-picture") == 1


def test_what_was_noted_of_the_opponent_cannot_be_chosen(share, owner, game, ada):
    note_setups(me=own_player(owner), game=game, setups=(None, CLASSIC))
    link = share(game, show_setup=True)
    assert not link.show_setup
    Share.objects.update(show_setup=True)
    assert "setup-picture" not in Client().get(path_of(link)).text


def test_a_setup_that_is_taken_off_the_clubs_copy_leaves_the_link(share, owner, club, client):
    me = player_in(owner, club.log)
    game = add_game(me=me, record=with_typed(record(), CLASSIC))[0]
    link = share(owner.own_log.games.get(), show_setup=True)
    assert shows(client.get(path_of(link)), CLASSIC)
    note_setups(me=me, game=game, setups=(None, None))
    assert "setup-picture" not in client.get(path_of(link)).text


def test_a_move_record_gives_only_the_makers_setup_without_the_board(share, owner, client):
    played = recorded()
    link = share(add_game(me=own_player(owner), record=played)[0], show_setup=True)
    page = client.get(path_of(link))
    own = played.sides[0]
    assert shows(page, played.setup_of(own), own.colour)
    assert page.text.count("setup-picture") == 1
    assert 'id="viewer"' not in page.text
