import pytest
from django.utils import timezone, translation


@pytest.mark.parametrize("path", ["/about/", "/no-such-page/", "/games/export.csv"])
def test_a_users_language_and_time_zone_end_with_their_request(owner, signed_in, path):
    owner.language = "nl"
    owner.time_zone = "Pacific/Tongatapu"
    owner.save()
    response = signed_in(owner).get(path)
    assert response["Content-Language"] == "nl"
    assert translation.get_language() == "en"
    assert timezone.get_current_timezone() == timezone.get_default_timezone()


def test_a_visitors_language_ends_with_their_request(client, db):
    response = client.get("/about/", headers={"Accept-Language": "nl"})
    assert response["Content-Language"] == "nl"
    assert translation.get_language() == "en"


def test_the_content_security_policy_allows_this_origin_alone(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_signed_in_page_is_not_kept_by_the_browser(ada):
    assert "no-store" in ada.get("/games/")["Cache-Control"]
