from django.urls import path

from stratego_stats.dashboards.views import insights, milestones, overviews, players, setups

urlpatterns = [
    path("example/", overviews.example_dashboard, name="example"),
    path("versus/", overviews.versus, name="versus"),
    path("review/", overviews.review, name="review"),
    path("milestones/", milestones.milestones, name="milestones"),
    path("players/", players.players, name="players"),
    path("insights/", insights.insights, name="insights"),
    path("insights/table.csv", insights.insight_csv, name="insight_csv"),
    path("insights/colours/", insights.colours, name="colours"),
    path("insights/setups/", setups.setups, name="setups"),
    path("insights/games/", insights.figure_games, name="figure_games"),
]
