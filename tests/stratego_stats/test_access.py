"""Every route has a stated rule, and is tried as its owner, a friend, an outsider and a visitor."""

import datetime
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse

from games.formats.army_json import NamedArmy
from games.importing.services import upload
from games.photos import add_photo
from games.saved_armies import save_army
from games.services import add_game, delete_game
from games.setups.saved import save_setup
from players.access import own_player, player_in
from players.face_services import set_face
from stratego_stats.clubs.services import found_club
from stratego_stats.common.mail.limits import unsubscribe_token
from stratego_stats.friends import offers
from stratego_stats.friends.models import Offer, Removal, Twins
from stratego_stats.operating.models import SetupLink
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import change_choices, share_event, share_setup
from tests.events import make_event, pair, play_out
from tests.factories import GameFactory, UserFactory, befriend, log_games
from tests.pictures import jpeg
from tests.records import army, record
from tests.setups import CLASSIC, REVERSED, with_typed
from tests.support import undone_afterwards
from tests.together import DAY
from tests.tour import reauthenticated_client, tour

PUBLIC = "anyone; shows nobody's games but the reader's own"
SIGNED_IN = "any user; concerns their own log alone"
MEMBERS = "members of the log; 404 for other users"
TOKEN = "whoever holds the link"
SITE_OWNER = "whoever runs the site; 404 for other users; shows nobody's games"
NEW_SITE = "whoever holds the link while the site has no account; then 404 for everyone"

# name: the rule, and the object of the cast whose key the route takes
RULES = {
    "home": (PUBLIC, None),
    "about": (PUBLIC, None),
    "healthz": (PUBLIC, None),
    "site_health": (SITE_OWNER, None),
    **dict.fromkeys(("site_people", "site_add_person", "site_invite"), (SITE_OWNER, None)),
    **dict.fromkeys(
        ("site_person", "site_password_link", "site_remove_second_factor"), (SITE_OWNER, "account")
    ),
    **dict.fromkeys(
        ("site_block", "site_unblock", "site_promote", "site_demote"), (SITE_OWNER, "account")
    ),
    **dict.fromkeys(("site_invitation", "site_revoke_invitation"), (SITE_OWNER, "site_invitation")),
    "invited_signup": (TOKEN, "site_invitation_token"),
    "site_settings": (SITE_OWNER, None),
    "site_mail": (SITE_OWNER, None),
    "site_mail_test": (SITE_OWNER, None),
    "site_mail_remove": (SITE_OWNER, None),
    "site_backups": (SITE_OWNER, None),
    "site_back_up_now": (SITE_OWNER, None),
    "site_backup_fresh": (SITE_OWNER, None),
    "site_backup": (SITE_OWNER, "backup"),
    # The first run
    **dict.fromkeys(("first_run", "restore_site"), (NEW_SITE, "first_run_token")),
    **dict.fromkeys(("site_welcome", "site_begin"), (SITE_OWNER, None)),
    "restored": (PUBLIC, None),
    # The rest
    "preferences": (SIGNED_IN, None),
    "games": (SIGNED_IN, None),
    "new_game": (SIGNED_IN, None),
    "game": (MEMBERS, "game"),
    "edit_game": (MEMBERS, "game"),
    "delete_game": (MEMBERS, "game"),
    "restore_game": (MEMBERS, "game"),
    **dict.fromkeys(
        ("versus", "players", "insights", "insight_csv", "figure_games"), (SIGNED_IN, None)
    ),
    "shares": (SIGNED_IN, None),
    "share_figures": (SIGNED_IN, "kind"),
    "revoke_shares": (SIGNED_IN, None),
    "review": (SIGNED_IN, None),
    **dict.fromkeys(("leaderboard", "figures", "rivals", "progress", "battles"), (SIGNED_IN, None)),
    "milestones": (SIGNED_IN, None),
    "change_share": (MEMBERS, "share"),
    **dict.fromkeys(("rules", "offline", "manifest", "service_worker"), (PUBLIC, None)),
    **dict.fromkeys(("example", "choose_language"), (PUBLIC, None)),
    "colours": (SIGNED_IN, None),
    **dict.fromkeys(
        ("new_party", "setups", "track_game", "check_game", "bin", "empty_bin"), (SIGNED_IN, None)
    ),
    "choose_setup": (MEMBERS, "game"),
    "scouting": (SIGNED_IN, None),
    "player_notes": (MEMBERS, "player"),
    "note_setup": (MEMBERS, "game_and_player"),
    "add_photos": (MEMBERS, "game"),
    **dict.fromkeys(("photo", "remove_photo"), (MEMBERS, "photo")),
    "photo_file": (MEMBERS, "photo_and_size"),
    "shared_photo": (TOKEN, "token_and_photo"),
    "choose_face": (MEMBERS, "player"),
    "portrait": (MEMBERS, "player_and_portrait"),
    "shared_card": (TOKEN, "token"),
    **dict.fromkeys(("shared_wall", "shared_wall_update", "shared_table"), (TOKEN, "event_token")),
    **dict.fromkeys(("share_event", "event_podium"), (MEMBERS, "finished_event")),
    "unsubscribe": (TOKEN, "mailbox"),
    "share_game": (MEMBERS, "game"),
    "share_setup": (MEMBERS, "saved_setup"),
    "copy_shared_setup": (TOKEN, "setup_token"),
    "share": (MEMBERS, "share"),
    "unfreeze_share": (MEMBERS, "share"),
    "revoke_share": (SIGNED_IN, "share"),
    **dict.fromkeys(
        ("inbox", "accept_offers", "clubs", "files", "api_tokens", "delete_account"),
        (SIGNED_IN, None),
    ),
    **dict.fromkeys(("player", "merge_player", "invite"), (MEMBERS, "player")),
    **dict.fromkeys(("archive_player", "trust_friend", "end_connection"), (MEMBERS, "player")),
    **dict.fromkeys(
        ("make_invitation", "withdraw_invitation", "forget_spelling"), (MEMBERS, "player")
    ),
    **dict.fromkeys(("trust_club", "renew_club_link", "revoke_club_shares"), (MEMBERS, "club")),
    **dict.fromkeys(("set_club_role", "remove_member"), (MEMBERS, "club_and_member")),
    "revoke_token": (SIGNED_IN, "api_token"),
    **dict.fromkeys(
        (
            "club",
            "club_standings",
            "club_standings_csv",
            "club_cross_table",
            "club_members",
            "leave_club",
            "share_ladder",
            "share_season",
        ),
        (MEMBERS, "club"),
    ),
    # Tournaments: setting one up
    **dict.fromkeys(("club_events", "new_event", "event_plan"), (MEMBERS, "club")),
    **dict.fromkeys(("event_players", "event_settings", "delete_event"), (MEMBERS, "event")),
    "event_presence": (MEMBERS, "event_and_player"),
    "change_round": (MEMBERS, "event_and_round"),
    # Running it
    **dict.fromkeys(("event", "end_event"), (MEMBERS, "event")),
    **dict.fromkeys(("event_round", "pair_round", "take_back_round"), (MEMBERS, "event_and_round")),
    **dict.fromkeys(
        ("table_result", "enter_result", "correct_result", "remove_result", "restore_result"),
        (MEMBERS, "event_and_table"),
    ),
    **dict.fromkeys(("table_form", "table_tracker"), (MEMBERS, "event_and_table")),
    # Its table
    **dict.fromkeys(
        ("event_table", "event_table_csv", "event_table_xlsx", "event_wall", "event_wall_update"),
        (MEMBERS, "finished_event"),
    ),
    **dict.fromkeys(("start_clock", "pause_clock", "reset_clock"), (MEMBERS, "event_and_round")),
    # Files
    "export": (SIGNED_IN, "format"),
    "import": (MEMBERS, "import"),
    **dict.fromkeys(("read_import", "confirm_import", "undo_import"), (MEMBERS, "import")),
    "discard_import": (MEMBERS, "import"),
    "refused_rows": (MEMBERS, "import_and_file"),
    "jobs": (SIGNED_IN, None),
    "job": (MEMBERS, "job"),
    "deletion_progress": (PUBLIC, None),
    "send_games": (SIGNED_IN, None),
    "send_games_to_club": (MEMBERS, "club"),
    "send_to_club": (MEMBERS, "club_and_game"),
    **dict.fromkeys(("accept_offer", "ignore_offer", "dispute_offer"), (MEMBERS, "offer")),
    "uphold_offer": (MEMBERS, "dispute"),
    "make_one_game": (MEMBERS, "offer_and_game"),
    **dict.fromkeys(("keep_one_twin", "keep_both_twins"), (MEMBERS, "twins")),
    **dict.fromkeys(("remove_too", "keep_removed"), (MEMBERS, "removal")),
    **dict.fromkeys(("match_histories", "confirm_match"), (MEMBERS, "sender")),
    **dict.fromkeys(("answered", "download_all"), (SIGNED_IN, None)),
    **dict.fromkeys(("armies", "new_army", "restore_army"), (SIGNED_IN, None)),
    **dict.fromkeys(("edit_army", "delete_army"), (MEMBERS, "army")),
    "new_setup": (SIGNED_IN, None),
    "edit_setup": (MEMBERS, "saved_setup"),
    "setups_library": (SIGNED_IN, None),
    "saved_setup": (MEMBERS, "saved_setup"),
    "played_setup": (MEMBERS, "game_with_setup"),
    **dict.fromkeys(("lay_out_saved", "vary_saved", "delete_setup"), (MEMBERS, "saved_setup")),
    **dict.fromkeys(("lay_out_played", "vary_played"), (MEMBERS, "game_with_setup")),
    "restore_setup": (SIGNED_IN, "saved_setup"),
    "new_family": (SIGNED_IN, None),
    "new_child": (MEMBERS, "club"),
    **dict.fromkeys(("child", "childs_password", "allow_sharing"), (MEMBERS, "child")),
    "undo_answer": (MEMBERS, "answer"),
    "send_again": (MEMBERS, "game_and_offer"),
    "invitation": (TOKEN, "invitation"),
    "join_club": (TOKEN, "join"),
    "shared": (TOKEN, "token"),
    **dict.fromkeys(
        (
            "account_email",
            "account_change_password",
            "account_set_password",
            "mfa_index",
            "mfa_reauthenticate",
            "mfa_activate_totp",
            "mfa_deactivate_totp",
            "mfa_view_recovery_codes",
            "mfa_generate_recovery_codes",
            "mfa_download_recovery_codes",
            "account_reauthenticate",
            "account_request_reauthentication_code",
            "account_confirm_reauthentication_code",
        ),
        (SIGNED_IN, None),
    ),
    **dict.fromkeys(
        (
            "account_login",
            "account_logout",
            "account_signup",
            "account_inactive",
            "mfa_authenticate",
            "account_confirm_login_code",
            "account_email_verification_sent",
            "account_reset_password",
            "account_reset_password_done",
            "account_reset_password_from_key_done",
        ),
        (PUBLIC, None),
    ),
    "account_confirm_email": (PUBLIC, "bad_key"),
    "account_reset_password_from_key": (PUBLIC, "bad_reset_key"),
}
SECRETS = ("Secretname", "Secretplace", "Secretnote")


def route_names(patterns):
    """The API and the admin state their rules in their own tests, for every route of theirs."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from () if pattern.namespace else route_names(pattern.url_patterns)
        else:
            yield pattern.name


@pytest.fixture
def cast(owner):
    name, place, notes = SECRETS
    game = GameFactory(owner=owner, opponent=name, place=place, notes=notes)
    me = own_player(owner)
    share = Share.objects.create(log=me.log, maker=owner, player=me, kind="game", game=game)
    # A friend is linked to a player in the owner's log, which does not make them a member of it.
    friend = UserFactory()
    befriend(owner, friend)
    GameFactory(owner=friend, opponent="Ada")
    club = found_club(founder=owner, name="Club")
    guest = me.log.players.get(name=name)
    add_game(
        me=player_in(owner, club.log),
        record=replace(game.record(me), date=datetime.date(2020, 1, 1)),
    )
    offer = Offer.objects.to_decide(owner).earliest("pk")
    dispute = GameFactory(owner=owner, opponent=friend.username).offers.get()
    offers.dispute(offer=dispute, by=friend, reason="No")
    copy = (
        offers.accept(
            offer=GameFactory(owner=friend, opponent="Ada", date=DAY).offers.get(), by=owner
        )
        .effects.get()
        .own
    )
    delete_game(game=friend.own_log.games.get(date=DAY))
    import_ = upload(user=owner, files=[(f"{name}.csv", b"opponent,winner\nSecretname,?\n")])
    photo = add_photo(game=game, user=owner, data=jpeg())
    change_choices(share=share, show_photos=True)
    set_face(player=guest, colour="gold", portrait=jpeg())
    finished = make_event(owner, club, [name, "Cas"], planned_rounds=1)
    play_out(finished)
    event = make_event(owner, club, [owner.username, name], planned_rounds=1)
    (table,) = pair(event)  # the owner's, without a result
    to_the_site = UserFactory(is_staff=True, is_superuser=True).account_invitations.create()
    keys = {
        "account": [owner.pk],
        "site_invitation": [to_the_site.pk],
        "site_invitation_token": [to_the_site.token],
        "event": [event.uuid],
        "event_and_player": [event.uuid, table.red.pk],
        "event_and_round": [event.uuid, 1],
        "event_and_table": [event.uuid, table.pairing.uuid],
        "finished_event": [finished.uuid],
        "photo": [photo.uuid],
        "photo_and_size": [photo.uuid, "full"],
        "token_and_photo": [share.token, photo.uuid, "full"],
        "player_and_portrait": [guest.pk, guest.face_photo],
        None: [],
        "game": [game.uuid],
        "army": [save_army(log=me.log, named=NamedArmy(name, "classic", army(spy=0))).uuid],
        "saved_setup": [save_setup(owner, name, CLASSIC, notes).uuid],
        "game_with_setup": [log_games(owner, [with_typed(record(), REVERSED)])[0].uuid],
        "share": [share.uuid],
        "game_and_player": [game.uuid, guest.pk],
        "token": [share.token],
        "event_token": [share_event(maker=owner, event=event).token],
        "setup_token": [share_setup(maker=owner, name=name, setup=CLASSIC).token],
        "player": [guest.pk],
        "club": [club.uuid],
        "club_and_member": [club.uuid, club.log.memberships.get().pk],
        "api_token": [owner.api_tokens.create(name="Script", digest="x").pk],
        "club_and_game": [club.uuid, game.uuid],
        "offer": [offer.pk],
        "offer_and_game": [offer.pk, game.uuid],
        "dispute": [dispute.pk],
        "removal": [Removal.objects.get(game=copy).pk],
        "answer": [owner.answers.get().uuid],
        "child": [owner.children.create(user=UserFactory(verified=False)).pk],
        "sender": [club.log_id],
        "game_and_offer": [dispute.game.uuid, dispute.pk],
        "job": [import_.last_job.uuid],
        "import_and_file": [import_.uuid, import_.files.get().pk],
        "twins": [Twins.objects.create(one=game, other=GameFactory(owner=owner)).pk],
        "invitation": [guest.invitations.create(maker=owner).token],
        "join": [club.join_token],
        "format": ["json"],
        "first_run_token": [SetupLink.objects.create().token],
        "backup": ["automatic-2026-03-02-100000.sqlite3"],
        "import": [import_.uuid],
        "kind": ["stats"],
        "mailbox": [unsubscribe_token("gran@example.com")],
        "bad_key": ["x"],
        "bad_reset_key": ["x", "y"],
    }
    users = {"owner": owner, "friend": friend, "outsider": UserFactory(), "visitor": None}
    return SimpleNamespace(keys=keys, users=users, club=club)


def attempts(user, url):
    """A GET and a POST, each undone afterwards. A method that the route lacks is left out."""
    for method in ("get", "post"):
        with undone_afterwards():
            client = Client()
            if user:
                client.force_login(user)
            response = getattr(client, method)(url)
        if response.status_code != 405:
            yield response


def attempts_by_the_sites_owner(url):
    client = reauthenticated_client(UserFactory(is_staff=True, is_superuser=True))
    for method in ("get", "post"):
        with undone_afterwards():
            response = getattr(client, method)(url)
        if response.status_code != 405:
            yield response


def test_every_route_has_a_stated_rule():
    assert set(route_names(get_resolver().url_patterns)) == set(RULES)


def test_the_tour_of_the_site_shows_every_page(cast):
    """The checks of language and accessibility go by it."""
    pages = {
        name
        for name, (rule, key) in RULES.items()
        for url in [reverse(name, args=cast.keys[key])]
        for response in (
            attempts_by_the_sites_owner(url)
            if rule == SITE_OWNER
            else attempts(cast.users["owner"], url)
        )
        if response.status_code == 200 and "text/html" in response["Content-Type"]
    }
    toured = {stop.path.partition("?")[0] for stop in tour()}
    assert pages - {resolve(path).url_name for path in toured} == set()


@pytest.mark.parametrize("name", [name for name, (rule, _) in RULES.items() if rule == SITE_OWNER])
def test_a_route_of_the_sites_owner_is_theirs_alone_and_shows_no_games(cast, name):
    url = reverse(name, args=cast.keys[RULES[name][1]])
    for role, user in cast.users.items():
        for response in attempts(user, url):
            if user:
                assert response.status_code == 404, role
            else:
                assert response["Location"].startswith("/accounts/login/?next=")
    responses = list(attempts_by_the_sites_owner(url))
    assert responses
    for response in responses:
        assert response.status_code in (200, 302)
        if not response.streaming:  # a backup has everything
            assert not [secret for secret in SECRETS if secret.encode() in response.content]


@pytest.mark.parametrize("name", [name for name, (rule, _) in RULES.items() if rule != SITE_OWNER])
def test_a_route_keeps_its_rule(cast, name):
    rule, key = RULES[name]
    url = reverse(name, args=cast.keys[key])
    for role, user in cast.users.items():
        responses = list(attempts(user, url))
        assert responses
        for response in responses:
            asked_to_sign_in = response.get("Location", "").startswith("/accounts/login/?next=")
            assert asked_to_sign_in == (role == "visitor" and rule in (SIGNED_IN, MEMBERS)), role
            if (rule == MEMBERS and role in ("friend", "outsider")) or rule == NEW_SITE:
                assert response.status_code == 404, role
            elif not name.startswith(("account_", "mfa_")):
                assert response.status_code in (200, 302), role
            assert response.status_code < 500
            if role != "owner":
                shown = [secret for secret in SECRETS if secret.encode() in response.getvalue()]
                assert set(shown) <= ({"Secretname"} if rule == TOKEN else set()), role


@pytest.mark.parametrize(
    "name", [name for name, (rule, key) in RULES.items() if rule == SIGNED_IN and not key]
)
def test_naming_another_log_opens_nothing(cast, name):
    for log in (cast.club.log, cast.users["owner"].own_log):
        for role in ("friend", "outsider"):
            for response in attempts(cast.users[role], f"{reverse(name)}?log={log.pk}"):
                assert response.status_code in (200, 302, 404)
                assert not [secret for secret in SECRETS if secret.encode() in response.getvalue()]
