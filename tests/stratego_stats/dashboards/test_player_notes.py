"""A user's private notes on a player."""

from django.urls import reverse

from games.merging import merge_players
from games.models import PlayerNote
from games.models.player_notes import MAX_PLAYER_NOTE_LENGTH
from games.player_notes import add_to_note, note_on, write_note
from games.services import add_game
from players.access import player_in
from stratego_stats.clubs.services import disband
from stratego_stats.operating.account_deletion import remove_user
from tests.factories import GameFactory
from tests.records import record
from tests.support import form_values, text_of

NOTE = "Bluffs with <b>scouts</b>"


def sam_in(log, user):
    add_game(me=player_in(user, log), record=record(player=user.username, opponent="Sam"))
    return log.players.get(name="Sam")


def url_of(player):
    return reverse("player_notes", args=[player.pk])


def test_notes_are_written_changed_and_removed_and_stay_text(ada, owner):
    sam = sam_in(owner.own_log, owner)
    assert "Write notes" in text_of(ada.get("/scouting/?player=Sam"))
    assert NOTE in text_of(ada.post(url_of(sam), {"text": NOTE}, follow=True))
    assert form_values(ada.get(url_of(sam)), "notes-form")["text"] == NOTE
    assert "Write notes" in text_of(ada.post(url_of(sam), {"text": " "}, follow=True))
    assert not PlayerNote.objects.exists()


def test_too_long_a_note_is_refused_with_its_length_and_stays_in_the_form(ada, owner):
    sam = sam_in(owner.own_log, owner)
    longest = "a\r\n" * (MAX_PLAYER_NOTE_LENGTH // 2 - 1) + "aa"
    assert ada.post(url_of(sam), {"text": longest}).status_code == 302
    page = ada.post(url_of(sam), {"text": f"{longest}b"})
    assert "have 2,001 characters, and there is room for 2,000" in text_of(page)
    assert form_values(page, "notes-form")["text"].endswith("aab")
    assert note_on(sam, owner).endswith("aa")


def test_in_a_club_each_member_has_their_own_and_the_admin_sees_no_other(ada, ben, owner, club):
    sam = sam_in(club.log, owner)
    assert NOTE in text_of(ben.post(url_of(sam), {"text": NOTE}, follow=True))
    for url in (url_of(sam), "/scouting/?player=Sam", f"/scouting/?player=Sam&{club.log.query}"):
        assert "Bluffs" not in ada.get(url).text
    ada.post(url_of(sam), {"text": "Slow"})
    assert form_values(ben.get(url_of(sam)), "notes-form")["text"] == NOTE


def test_notes_from_a_club_show_on_the_same_name_in_ones_own_log(ada, owner, club):
    sam = sam_in(club.log, owner)
    assert "Bluffs" not in ada.get("/scouting/?player=Sam").text
    ada.post(url_of(sam), {"text": NOTE})
    assert f"Written in Kitchen: {NOTE}" in text_of(ada.get("/scouting/?player=Sam"))


def test_a_shared_page_has_no_notes(ada, client, owner):
    write_note(user=owner, player=sam_in(owner.own_log, owner), text=NOTE)
    ada.post(reverse("share_figures", args=["stats"]) + "?player=Sam")
    ada.post(reverse("share_figures", args=["versus"]) + "?opponent=Sam")
    owner.shares.update(show_notes=True, show_names=True)
    pages = [client.get(share.link).text for share in owner.shares.all()]
    assert len(pages) == 2
    for page in pages:
        assert "Sam" in page
        assert "Bluffs" not in page
        assert "/scouting/" not in page


def test_merging_two_players_keeps_every_writers_notes_whole(ada, owner, friend, club):
    sam = sam_in(club.log, owner)
    sammy = club.log.players.create(name="Sammy", key="sammy")
    first, second = (letter * MAX_PLAYER_NOTE_LENGTH for letter in "ab")
    write_note(user=owner, player=sam, text=first)
    write_note(user=owner, player=sammy, text=second)
    write_note(user=friend, player=sammy, text=NOTE)
    merge_players(gone=sammy, kept=sam)
    assert note_on(sam, owner) == f"{first}\n\n{second}"
    assert note_on(sam, friend) == NOTE
    assert ada.post(url_of(sam), form_values(ada.get(url_of(sam)), "notes-form")).status_code == 302


def test_adding_the_same_text_twice_adds_it_once(owner):
    sam = sam_in(owner.own_log, owner)
    for text in ("Slow starter", "Slow", "Slow starter", "Slow"):
        add_to_note(user=owner, player=sam, text=text)
    assert note_on(sam, owner) == "Slow starter\n\nSlow"


def test_notes_go_with_their_writers_account_also_from_a_club(owner, friend, club):
    sam = sam_in(club.log, owner)
    GameFactory(owner=friend, player="Ben", opponent="Kim")
    for player in (sam, friend.own_log.players.get(name="Kim")):
        write_note(user=friend, player=player, text=NOTE)
    write_note(user=owner, player=sam, text="Slow")
    remove_user(friend)
    assert [note.text for note in PlayerNote.objects.all()] == ["Slow"]


def test_notes_in_a_club_move_to_their_writers_own_log_when_it_ends(owner, friend, club):
    sam = sam_in(club.log, owner)
    write_note(user=owner, player=sam_in(owner.own_log, owner), text="Slow")
    write_note(user=owner, player=sam, text="Bluffs")
    write_note(user=friend, player=sam, text="Quick")
    disband(club=club)
    assert note_on(owner.own_log.players.get(name="Sam"), owner) == "Slow\n\nBluffs"
    assert note_on(friend.own_log.players.get(name="Sam"), friend) == "Quick"
    assert PlayerNote.objects.count() == 2
