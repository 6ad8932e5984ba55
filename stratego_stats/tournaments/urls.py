from django.urls import include, path

from stratego_stats.tournaments.views import clock, entrants, rounds, season, table, wall

of_an_event = [
    # Setting it up
    path("players/", entrants.entrants_page, name="event_players"),
    # Running it
    path("", rounds.current_round, name="event"),
    # Its table
    path("table/", table.table_page, name="event_table"),
    path("table.csv", table.table_csv, name="event_table_csv"),
    path("table.xlsx", table.table_xlsx, name="event_table_xlsx"),
    path("wall/", wall.wall_page, name="event_wall"),
    path("wall/update/", wall.update, name="event_wall_update"),
    path("rounds/<int:number>/clock/start/", clock.start, name="start_clock"),
    path("rounds/<int:number>/clock/pause/", clock.pause, name="pause_clock"),
    path("rounds/<int:number>/clock/reset/", clock.reset, name="reset_clock"),
]

urlpatterns = [
    path("clubs/<uuid:uuid>/standings/", season.standings_page, name="club_standings"),
    path("events/<uuid:uuid>/", include(of_an_event)),
]
