from django.urls import path

from stratego_stats.dashboards.pages import PLAYER_PARTS
from stratego_stats.dashboards.views import home, insights, overviews, player_notes, players, setups

urlpatterns = [
    path("leaderboard/", home.leaderboard, name="leaderboard"),
    *(
        path(f"{part.key}/", overviews.figures, {"part": part}, name=part.key)
        for part in PLAYER_PARTS
    ),
    path("example/", overviews.example_dashboard, name="example"),
    path("versus/", overviews.versus, name="versus"),
    path("review/", overviews.review, name="review"),
    path("players/", players.players, name="players"),
    path("scouting/", setups.scouting, name="scouting"),
    path("players/<int:pk>/notes/", player_notes.player_notes, name="player_notes"),
    path("insights/", insights.insights, name="insights"),
    path("insights/table.csv", insights.insight_csv, name="insight_csv"),
    path("insights/colours/", insights.colours, name="colours"),
    path("insights/setups/", setups.setups, name="setups"),
    path("insights/games/", insights.figure_games, name="figure_games"),
]
