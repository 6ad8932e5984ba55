import pytest

from stratego_stats.api.models import Token
from stratego_stats.api.tokens import MOST_TOKENS
from tests.factories import UserFactory
from tests.stratego_stats.api.conftest import new_token
from tests.support import text_of


def test_a_token_is_shown_once_kept_hashed_and_revoked_by_its_owner_alone(ada, client, signed_in):
    secret = new_token(ada)
    headers = {"Authorization": f"Bearer {secret}"}
    revoke = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    page = ada.get("/accounts/tokens/").text
    assert revoke in page
    assert secret not in page + str(Token.objects.values().get())
    signed_in(UserFactory()).post(revoke)
    assert client.get("/api/v1/stats", headers=headers).status_code == 200
    ada.post(revoke)
    assert client.get("/api/v1/stats", headers=headers).status_code == 401


@pytest.mark.parametrize("count", [MOST_TOKENS, MOST_TOKENS + 3])
def test_at_the_limit_the_tokens_stay_and_no_other_is_made(ada, owner, count):
    for number in range(count):
        owner.api_tokens.create(name="Old", digest=str(number))
    page = ada.post("/accounts/tokens/", {"name": "Raspberry"})
    assert "the limit of 20 tokens" in text_of(page)
    assert 'value="Raspberry"' in page.text
    assert owner.api_tokens.count() == count
    owner.api_tokens.filter(digest__in=map(str, range(MOST_TOKENS - 1, count))).delete()
    assert new_token(ada)


def test_revoking_a_token_twice_is_harmless(ada):
    new_token(ada)
    revoke = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    for _ in range(2):
        assert "The token is revoked" in text_of(ada.post(revoke, follow=True))
