import datetime
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from stratego_stats.friends.models import Channel
from tests.factories import GameFactory, UserFactory, befriend, games_of


def test_friends_who_log_at_the_same_moment_both_get_every_game(transactional_db):
    ada, ben = UserFactory(username="Ada"), UserFactory(username="Ben")
    befriend(ada, ben)
    Channel.objects.update(is_trusted=True)

    def log_games(user, opponent, year):
        try:
            for month in range(1, 9):
                day = datetime.date(year, month, 1)
                GameFactory(owner=user, player=user.username, opponent=opponent, date=day)
        finally:
            connection.close()

    list(ThreadPoolExecutor(2).map(log_games, (ada, ben), ("Ben", "Ada"), (2020, 2021)))
    assert (len(games_of(ada)), len(games_of(ben))) == (16, 16)
