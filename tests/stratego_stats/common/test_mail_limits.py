from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from stratego_stats.common.mail import limits


@pytest.mark.django_db(transaction=True)
def test_the_limit_holds_across_connections(owner):
    def gets_a_place(_):
        try:
            return bool(limits.reserve(owner, "gran@example.com"))
        except limits.MailboxLimitError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert 0 < sum(pool.map(gets_a_place, range(40))) <= limits.MAILBOX_A_DAY
