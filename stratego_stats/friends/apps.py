from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "stratego_stats.friends"

    def ready(self) -> None:
        from games.signals import games_moved, games_saved
        from stratego_stats.friends.offers import offer_games
        from stratego_stats.friends.twins import notice_twins

        games_moved.connect(notice_twins)
        games_saved.connect(offer_games)
