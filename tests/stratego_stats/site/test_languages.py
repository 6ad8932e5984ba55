import datetime
import gettext
import html
import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from jobs.services import run_due_jobs
from stratego_stats.sharing.models import Share
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend, games_of, log_games
from tests.records import record
from tests.server import ROOT, environment
from tests.support import figures_text, missing, text_of
from tests.tour import reauthenticated_client, tour

DUTCH = {"Accept-Language": "nl-BE,nl;q=0.9,en;q=0.5"}
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
# Common in the site's English, and no words in Dutch.
ENGLISH = re.compile(
    r"(?<![\w/.=`-])(the|and|your?|with|games?|this|not|to|for|are|it|no|from|by|on|all|wins"
    r"|sign|shared?|players?|January|March|May|June|July|October|Mon|Sunday)(?![\w/=-])",
    re.I,
)


def catalogue(root, language):
    return Path(root, "stratego_stats/locale", language, "LC_MESSAGES/django")


def compiled(path):
    with path.open("rb") as file:
        return {key: text for key, text in gettext.GNUTranslations(file)._catalog.items() if key}


@pytest.mark.slow
def test_every_string_is_translated_and_compiled(tmp_path):
    if not shutil.which("xgettext"):
        missing("gettext is not installed")
    for folder in ("games", "jobs", "players", "stratego_stats", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    extract = [sys.executable, "manage.py", "makemessages", "--all", "--no-obsolete"]
    subprocess.run(extract, cwd=tmp_path, env=environment(tmp_path / "data"), check=True)
    for language in TRANSLATED:
        fresh = catalogue(tmp_path, language).with_suffix(".po")
        for lacking in ("--untranslated", "--only-fuzzy"):
            assert subprocess.check_output(["msgattrib", lacking, fresh], text=True) == ""
        subprocess.run(["msgfmt", "--check", "-o", tmp_path / "fresh.mo", fresh], check=True)
        kept = compiled(catalogue(ROOT, language).with_suffix(".mo"))
        assert kept == compiled(tmp_path / "fresh.mo"), "run `make messages`"


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_each_language_has_the_sites_own_date_formats(language):
    formats = importlib.import_module(f"{settings.FORMAT_MODULE_PATH}.{language}.formats")
    assert {"SHORT_MONTH_FORMAT", "SHORT_YEAR_MONTH_FORMAT"} <= vars(formats).keys()
    assert formats.DATE_INPUT_FORMATS == ["%Y-%m-%d"]


@pytest.mark.slow
def test_no_page_has_english_left_in_it_in_dutch(db, smtp):
    found = {}
    for user, path, _ in tour():
        page = reauthenticated_client(user).get(path, headers=DUTCH, follow=True)
        page.content = re.sub(r"<(code|pre|select).*?</\1>", " ", page.text, flags=re.S)
        labels = re.findall(r'\b(?:aria-label|title|alt|placeholder)="([^"]*)"', page.text)
        text = f"{text_of(page)} {html.unescape(' '.join(labels))}"
        assert '<html lang="nl"' in page.text, path
        found |= {text[max(m.start() - 30, 0) : m.end() + 30]: path for m in ENGLISH.finditer(text)}
    assert not found, "\n".join(map(str, found.items()))


def test_pieces_plurals_dates_and_numbers_are_dutch(ada, owner):
    march = datetime.date(2024, 3, 9)
    log_games(owner, [record(date=march, lost="miner:3"), record("draw", date=march)])
    assert '"Mar 2024"' in ada.get("/progress/").text
    dashboard = ada.get("/progress/", headers=DUTCH)
    figures = figures_text(ada, headers=DUTCH)
    assert '"mrt 2024"' in dashboard.text
    for words in ("2 partijen", "1 tegenstander ", "1,5 van de 2 punten", "9 mrt 2024", "Mineur"):
        assert words in figures
    assert '"label": "Gewonnen"' in dashboard.text
    impossible = {"opponent": "Ben", "result": "win", "colour": "red", "lost_bomb": 7}
    refusal = ada.post("/games/new/", impossible, headers=DUTCH)
    assert "Rood heeft maar 6 bommen." in text_of(refusal)


def test_a_visitor_chooses_a_language_without_leaving_the_page(db):
    client = Client(enforce_csrf_checks=True)
    page = client.post("/language/", {"language": "nl", "next": "/rules/"}, follow=True)
    assert "Wie verslaat wie" in text_of(page)
    away = client.post("/language/", {"language": "en", "next": "https://elsewhere.example/"})
    assert away["Location"] == "/"
    assert "Who beats whom" in text_of(client.get("/rules/", headers=DUTCH))


def test_an_accounts_choice_goes_before_any_browsers(ada, owner, signed_in):
    choice = {"name": "Ada", "time_zone": "UTC", "language": "nl"}
    assert "Je instellingen zijn" in text_of(ada.post("/accounts/", choice, follow=True))
    page = signed_in(owner).get("/games/", headers={"Accept-Language": "en"})
    assert (page["Content-Language"], "Nieuwe partij" in page.text) == ("nl", True)
    assert "Who really wins" in Client().get("/").text
    ada.post("/language/", {"language": "nl"})
    ada.post("/accounts/", choice | {"language": ""})
    assert "Log a game" in ada.get("/games/").text


def test_a_link_is_in_the_readers_language_and_its_preview_in_the_makers(owner, client):
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD}, headers=DUTCH)
    client.post(f"/shares/new/game/{GameFactory(owner=owner).uuid}/")
    link = Share.objects.get().link
    english = {"Accept-Language": "en"}
    assert "Ada won van Ben" in Client().get(link).text
    assert "Ada beat Ben" in Client().get(link, headers=english).text
    cards = [Client().get(f"{link}card.png", headers=h).content for h in ({}, DUTCH, english)]
    assert cards[0] == cards[1] != cards[2]


def test_a_shared_game_is_mailed_in_the_senders_language(ada, owner, smtp):
    game = GameFactory(owner=owner, ending="flag", date=datetime.date(2024, 3, 9))
    page = ada.post(f"/shares/new/game/{game.uuid}/")["Location"]
    ada.post(page, {"to": "oma@example.com"}, headers=DUTCH)
    (message,) = smtp.messages
    assert message["Subject"] == "Ada veroverde de vlag van Ben"
    for kind in ("plain", "html"):
        body = message.get_body([kind]).get_content()
        assert "9 maart 2024" in body
        assert "Geen e-mail meer" in body


def test_a_notice_is_mailed_in_the_readers_language(owner, smtp, signed_in):
    befriend(owner, friend := UserFactory(username="Ben"))
    wanted = {"name": "Ben", "time_zone": "UTC", "wants_offer_mail": "on"}
    signed_in(friend).post("/accounts/", wanted, headers=DUTCH)
    GameFactory(owner=owner)
    run_due_jobs()
    assert smtp.messages[0]["Subject"] == "Er wacht een partij Stratego op je bevestiging"


def test_account_mail_is_dutch(db, client, smtp):
    account = {"username": "opa", "email": "opa@example.com", "password1": PASSWORD}
    client.post("/accounts/signup/", account, headers=DUTCH)
    Client().post("/accounts/password/reset/", {"email": "opa@example.com"}, headers=DUTCH)
    assert len(smtp.messages) == 2
    for message in smtp.messages:
        assert not ENGLISH.search(message["Subject"] + message.get_content())


def test_a_namesake_stays_one_player_whatever_the_language_of_the_import(ada, owner):
    for day, headers in ((1, {}), (2, DUTCH)):
        job = owner.own_log.imports.create(title="x")
        sheet = f"date,player,opponent,winner\n2024-03-0{day},Kim,Ada,Kim\n"
        file = job.files.create(name="x.csv", data=sheet.encode())
        ada.post(f"{job.get_absolute_url()}confirm/", {f"me-{file.pk}": "Kim"}, headers=headers)
    assert [game.sides[1].name for game in games_of(owner)] == ["Ada (guest)"] * 2


def test_djangos_own_refusals_are_dutch_too(db, client):
    page = client.post("/accounts/signup/", {"password1": "1234"}, headers=DUTCH)
    assert "Dit wachtwoord is te kort" in text_of(page)
    assert not ENGLISH.search(text_of(page))
