"""A site with something on every page, and the addresses at which to see them all."""

import datetime
import random
from dataclasses import replace
from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.demo import demo_games
from games.formats.army_json import NamedArmy
from games.importing.services import upload
from games.photos import add_photo
from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from games.saved_armies import save_army
from games.services import add_game, delete_game, note_setups
from games.setups.saved import save_setup
from players.access import own_player, player_in
from players.face_services import set_face
from players.models import User
from stratego_stats.clubs.children import make_child
from stratego_stats.clubs.seasons import seasons_of
from stratego_stats.clubs.services import found_club, join
from stratego_stats.common.mail.limits import unsubscribe_token
from stratego_stats.friends import offers
from stratego_stats.friends.models import Twins
from stratego_stats.sharing.services import change_choices
from tests.events import make_event, pair, play_round
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend, log_games
from tests.pictures import jpeg
from tests.records import army, party, record
from tests.setups import CLASSIC

LONG_AGO = datetime.date(2001, 2, 3)
NEVER = datetime.datetime(3000, 1, 1, tzinfo=datetime.UTC)
SHEET = b"date,opponent,winner,player_lost\n2024-03-19,Sam,me,\n2024-03-20,Sam,me,bomb:7\n"
PAST_EVENTS = (
    b"Toernooi,Ronde,Speler,Tegenstander,Winnaar\nCup,1,Kim,Sam,Kim\nCup,1,Kim,Lou,Lou\nCup,2,Sam,Lou,Sam\n"
    b"Cup,2,Kim,bye,\nWorlds,1,Kim,Sam,Sam\n"
)
UNCLEAR_DATES = b"date,opponent,winner\n03/04/2024,Sam,me\n"
ODD_NAMES = b"Speler,Tegenstander,Uitslag\nKim,Samm,W\nKim,Sam,zzz\n"


class Stop(NamedTuple):
    user: User | None
    path: str
    status: int = 200


def reauthenticated_client(user):
    """Signed in, and past the question for the password that guards some pages."""
    client = Client()
    if user:
        client.force_login(user)
        client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    return client


def tour():
    owner, friend, newcomer, secured = (
        UserFactory(username=n) for n in ("Eva", "Ben", "Cas", "Dee")
    )
    today = timezone.localdate()
    generated = demo_games(40, me="Eva", today=today, with_boards=False)
    on_board = play_out(Rules(RULESETS["duel"]), ["Eva", "Sam"], random.Random(5))
    cards = party("first_flag", "WLL", "100")
    *games, board, card_game = log_games(
        owner, [*(replace(game, notes="", place="") for game in generated), on_board, cards]
    )
    barrage = record(player="Eva", opponent="Sam", ruleset="barrage", date=today)
    log_games(owner, [barrage] * 10)  # enough for a rating of its own
    box = save_army(log=owner.own_log, named=NamedArmy("1958", "classic", army(scout=6)))
    fortress = save_setup(owner, "Fort", CLASSIC)
    handicap = GameFactory(
        owner=owner, player="Eva", opponent="Sam", armies=(army(marshal=0), None)
    )
    note_setups(me=own_player(owner), game=handicap, setups=(None, CLASSIC))
    befriend(owner, friend)
    GameFactory(owner=friend, player="Ben", opponent="Eva", date=today)
    for result in ("win", "loss"):  # which both have logged
        GameFactory(owner=owner, player="Eva", result=result, date=LONG_AGO)
        GameFactory(owner=friend, player="Ben", opponent="Eva", result=result, date=LONG_AGO)
    deleted = GameFactory(owner=friend, player="Ben", opponent="Eva", date=LONG_AGO.replace(day=20))
    offers.accept(offer=deleted.offers.get(), by=owner)
    delete_game(game=deleted)
    Twins.objects.create(one=games[0], other=games[1])
    club = found_club(founder=owner, name="De Mineur")
    join(club=club, user=friend)
    for result in ("win", "draw"):
        played = record(result, player="Eva", opponent="Noor", date=today - datetime.timedelta(9))
        club_game = add_game(me=player_in(owner, club.log), record=played)[0]
    club.log.players.create(name="Cas", key="cas")
    make_child(adult=owner, club=club.log, name="Noor", handle="noor", password=PASSWORD)
    finished = make_event(owner, club, ["Eva", "Noor", "Cas"], name="Paascup", planned_rounds=1)
    play_round(finished)
    entrants = ["Eva", "Ben", "Noor", "Cas", "Sam"]
    days = {"first_day": today, "last_day": today}
    event = make_event(owner, club, entrants, name="NK 2024", round_minutes=45, **days)
    play_round(event)
    table = pair(event)[0].pairing  # round 2, without results
    TOTP.activate(secured, "A" * 32)
    RecoveryCodes.activate(secured)
    User.objects.filter(pk=secured.pk).update(is_staff=True, is_superuser=True)
    to_the_site = secured.account_invitations.create(name="Oma")

    eva = reauthenticated_client(owner)
    eva.post(reverse("delete_game", args=[games[2].uuid]))
    eva.post(reverse("api_tokens"), {"name": "Raspberry"})
    sam, noor = (own_player(owner).log.players.get(name=name) for name in ("Sam", "Noor"))
    photos = [add_photo(game=board, user=owner, data=jpeg(colour)) for colour in ("red", "blue")]
    set_face(player=sam, colour="mint", portrait=jpeg())
    set_face(player=noor, colour="pink", emblem="spy")
    invitation = sam.invitations.create(maker=owner)
    share_pages = [
        eva.post(url)["Location"]
        for url in (
            reverse("share_game", args=[board.uuid]),
            reverse("share_figures", args=["stats"]),
            reverse("share_figures", args=["versus"]) + "?opponent=Sam",
            reverse("share_figures", args=["year"]) + f"?year={games[-1].date.year}",
            reverse("share_ladder", args=[club.uuid]),
            reverse("share_setup", args=[fortress.uuid]),
            reverse("share_event", args=[event.uuid]),
            reverse("share_event", args=[finished.uuid]),
            reverse("share_season", args=[club.uuid]) + f"?season={seasons_of(club)[0].year}",
        )
    ]
    owner.shares.update(show_board=True)
    change_choices(share=board.shares.get(), show_photos=True, show_setup=True)
    owner.shares.filter(kind="game").update(show_names=False, show_notes=True)
    eva.post(f"{share_pages[1]}change/", {"show_names": "on", "frozen": "on"})
    imports = [upload(user=owner, files=[("2024.csv", SHEET)])]
    imports.append(upload(user=owner, files=[("1.csv", UNCLEAR_DATES), ("2.csv", ODD_NAMES)]))
    imports.append(
        upload(user=owner, files=[("club.csv", SHEET), ("cups.csv", PAST_EVENTS)], log=club.log)
    )
    imports += [owner.own_log.imports.create(title="2023.csv", state=s) for s in ("done", "undone")]
    jobs = [
        owner.jobs.create(kind="confirm_all", done=300, total=900, not_before=NEVER),
        owner.jobs.create(kind="deliver", problem="disk_full", not_before=NEVER),
        owner.jobs.create(kind="invitation", state="done", finished_at=timezone.now()),
    ]

    def urls(names, *args):
        return [reverse(name, args=args) for name in names.split()]

    reset_key = [user_pk_to_url_str(friend), default_token_generator.make_token(friend)]
    unverified = EmailAddress.objects.create(user=newcomer, email="new@example.com")
    paths = {
        None: [
            *urls("home example about rules offline account_login account_signup"),
            *urls("account_inactive account_reset_password account_reset_password_done"),
            *urls("account_reset_password_from_key_done account_email_verification_sent"),
            *urls("account_reset_password_from_key", *reset_key),
            *urls("account_confirm_email", EmailConfirmationHMAC(unverified).key),
            *urls("invitation", invitation.token),
            *urls("invited_signup", to_the_site.token),
            *urls("unsubscribe", unsubscribe_token("gran@example.com")),
            *(reverse("shared", args=[share.token]) for share in owner.shares.all()),
            *urls("shared_table", event.shares.get().token),
            *urls("shared_wall", finished.shares.get().token),
        ],
        owner: [
            *urls("home games new_game new_party track_game bin files players inbox clubs shares"),
            *urls("jobs answered new_family"),
            *urls("leaderboard figures rivals progress battles"),
            f"/?{club.log.query}",
            "/?player=Sam&period=12months",
            *urls("new_child", club.uuid),
            *urls("child childs_password", owner.children.get().pk),
            *urls("match_histories", friend.own_log.pk),
            *urls(
                "insights colours setups figure_games review versus offline api_tokens preferences"
            ),
            *urls("delete_account account_logout account_change_password account_reauthenticate"),
            *urls("account_request_reauthentication_code"),
            "/api/v1/docs",
            "/versus/?opponent=Sam",
            "/progress/?handicap=without",
            "/milestones/?player=Sam",
            "/games/?result=win&since=never",
            "/insights/?metric=endings&by=colour",
            "/insights/?metric=win_rate&by=flag_place",
            *(game.get_absolute_url() for game in (board, card_game, club_game)),
            *urls("edit_game", board.uuid),
            *urls("photo", photos[0].uuid),
            *urls("armies new_army"),
            *urls("new_setup"),
            *urls("edit_setup", fortress.uuid),
            *urls("setups_library"),
            *urls("saved_setup lay_out_saved vary_saved", fortress.uuid),
            *urls("played_setup lay_out_played vary_played", board.uuid),
            *urls("choose_setup", club_game.uuid),
            *(page.get_absolute_url() for page in (box, handicap)),
            *urls("player invite player_notes", sam.pk),
            *urls("note_setup", handicap.uuid, sam.pk),
            "/scouting/?player=Sam",
            *urls("player", owner.own_log.players.get(user=friend).pk),
            reverse("merge_player", args=[noor.pk]) + "?into=Sam",
            *urls("club club_standings club_cross_table club_members", club.uuid),
            # Tournaments: setting one up
            *urls("club_events new_event", club.uuid),
            *urls("event_players event_settings share_event", event.uuid),
            *urls("change_round", event.uuid, 2),
            # Running it
            *urls("event", event.uuid),
            *urls("event", finished.uuid),
            *urls("event_round", event.uuid, 1),
            *urls("table_result", event.uuid, event.rounds.first().pairings.first().uuid),
            *urls("table_form table_tracker", event.uuid, table.uuid),
            *urls("table_form", event.uuid, finished.uuid),  # no table has that key
            # Its table
            *urls("event_table event_wall", event.uuid),
            *urls("event_table event_wall", finished.uuid),
            # Files and links
            f"/games/files/?{club.log.query}",
            reverse("send_games") + "?opponent=Sam",
            *(page.get_absolute_url() for page in (*imports, *jobs)),
            *share_pages[:2],
            share_pages[-1],
        ],
        newcomer: [
            *urls("home colours account_email mfa_index mfa_activate_totp"),
            *urls("invitation", invitation.token),
            *urls("join_club", club.join_token),
            *urls("shared", owner.shares.get(kind="setup").token),
        ],
        secured: [  # the site's owner
            *urls("site_health"),
            *urls("site_people site_add_person site_invite"),
            reverse("site_people") + "?q=nobody",
            *urls("site_person site_password_link", owner.pk),
            *urls("site_person", secured.pk),
            *urls("site_invitation", to_the_site.pk),
            *urls("site_settings site_mail"),
            *urls("site_backups"),
            # The first run. The pages of a site without accounts are in browser/test_first_run.py.
            *urls("site_welcome site_begin"),
            # Their account, and the admin
            *urls("mfa_index mfa_reauthenticate mfa_deactivate_totp"),
            *urls("mfa_view_recovery_codes mfa_generate_recovery_codes"),
            *urls("admin:index admin:players_user_changelist admin:players_user_add"),
            *urls("admin:sharing_share_changelist admin:clubs_club_changelist"),
            *urls("admin:players_user_change admin:players_user_delete", owner.pk),
            *urls("admin:auth_user_password_change", owner.pk),
            *urls("admin:clubs_club_change", club.pk),
            *urls("admin:sharing_share_change", owner.shares.first().pk),
        ],
    }
    gone = [
        Stop(None, "/s/revoked/", 404),
        Stop(None, reverse("invited_signup", args=["used"]), 404),
        Stop(owner, games[2].get_absolute_url(), 404),
    ]
    return [Stop(user, path) for user, theirs in paths.items() for path in theirs] + gone
