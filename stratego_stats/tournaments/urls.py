from django.urls import include, path

from stratego_stats.tournaments.views import entrants, rounds, table

of_an_event = [
    # Setting it up
    path("players/", entrants.entrants_page, name="event_players"),
    # Running it
    path("", rounds.current_round, name="event"),
    # Its table
    path("table/", table.table_page, name="event_table"),
]

urlpatterns = [
    path("events/<uuid:uuid>/", include(of_an_event)),
]
