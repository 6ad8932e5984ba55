from allauth.mfa.totp.internal.auth import (
    format_hotp_value,
    hotp_value,
    yield_hotp_counters_from_time,
)
from django.test import Client

from players.models import User
from tests.factories import PASSWORD
from tests.support import text_of
from tests.tour import reauthenticated_client


def code_for(secret):
    return format_hotp_value(hotp_value(secret, list(yield_hotp_counters_from_time())[1]))


def test_a_second_factor_works_without_mail_and_guards_the_admin_too(owner, client):
    owner.emailaddress_set.update(verified=False)
    User.objects.update(is_staff=True, is_superuser=True)
    password = {"login": "Ada", "password": PASSWORD}
    client.post("/accounts/login/", password)
    client.post("/accounts/reauthenticate/", password)
    page = client.get("/accounts/2fa/totp/activate/")
    assert "<svg viewBox" in page.text
    code = code_for(page.context["form"].secret)
    codes = client.post("/accounts/2fa/totp/activate/", {"code": code}, follow=True)
    recovery = codes.context["unused_codes"][0]
    assert recovery in text_of(codes)

    for attempt, is_let_in in (("000000", False), (recovery, True), (recovery, False)):
        other = Client()
        other.post("/admin/login/", {"username": "Ada", "password": PASSWORD})
        assert other.post("/accounts/login/", password)["Location"] == "/accounts/2fa/authenticate/"
        assert other.get("/admin/").status_code == 302
        other.post("/accounts/2fa/authenticate/", {"code": attempt})
        assert (other.get("/admin/").status_code == 200) == is_let_in


def test_a_reload_keeps_the_key_that_was_scanned_and_a_later_set_up_gets_another(owner):
    client = reauthenticated_client(owner)
    set_up = "/accounts/2fa/totp/activate/"
    scanned = client.get(set_up).context["form"].secret
    assert client.get(set_up).context["form"].secret == scanned
    client.post(set_up, {"code": code_for(scanned)})
    assert owner.authenticator_set.filter(type="totp").exists()
    client.post("/accounts/2fa/totp/deactivate/")
    assert client.get(set_up).context["form"].secret != scanned
