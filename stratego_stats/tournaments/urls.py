from django.urls import include, path

from stratego_stats.tournaments.views import (
    clock,
    entrants,
    listing,
    results,
    rounds,
    season,
    seating,
    setting_up,
    table,
    table_games,
    wall,
)

of_an_event = [
    # Setting it up
    path("players/", entrants.entrants_page, name="event_players"),
    path("players/<int:player>/", entrants.change_presence, name="event_presence"),
    path("settings/", setting_up.event_settings, name="event_settings"),
    path("delete/", setting_up.delete_event, name="delete_event"),
    path("rounds/<int:number>/change/", seating.change_round, name="change_round"),
    # Running it
    path("", rounds.round_page, name="event"),
    path("rounds/<int:number>/", rounds.round_page, name="event_round"),
    path("rounds/<int:number>/pair/", rounds.pair, name="pair_round"),
    path("rounds/<int:number>/take-back/", rounds.take_back, name="take_back_round"),
    path("end/", rounds.end, name="end_event"),
    path("tables/<uuid:table>/", results.result_page, name="table_result"),
    path("tables/<uuid:table>/enter/", results.enter, name="enter_result"),
    path("tables/<uuid:table>/correct/", results.correct, name="correct_result"),
    path("tables/<uuid:table>/remove/", results.remove, name="remove_result"),
    path("tables/<uuid:table>/restore/", results.restore, name="restore_result"),
    path("tables/<uuid:table>/form/", table_games.table_form, name="table_form"),
    path("tables/<uuid:table>/track/", table_games.table_tracker, name="table_tracker"),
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
    path("clubs/<uuid:uuid>/events/", listing.club_events, name="club_events"),
    path("clubs/<uuid:uuid>/events/new/", setting_up.new_event, name="new_event"),
    path("clubs/<uuid:uuid>/events/plan/", setting_up.event_plan, name="event_plan"),
    path("events/<uuid:uuid>/", include(of_an_event)),
]
