"""What this app does for the layers below it. `games.tournaments` says when each is called."""

from games.tournaments import Tournaments
from stratego_stats.tournaments import exporting, logged_games, merging, winners
from stratego_stats.tournaments.past import importing, summaries, undoing


class ClubTournaments(Tournaments):
    find_table = staticmethod(logged_games.find_table)
    won_by = staticmethod(winners.events_won)
    merge_obstacle = staticmethod(merging.merge_obstacle)
    merge_entrants = staticmethod(merging.merge_entrants)
    preview_import = staticmethod(importing.preview_import)
    clear_replaced = staticmethod(undoing.clear_replaced)
    import_events = staticmethod(importing.import_events)
    undo_import = staticmethod(undoing.undo_import)
    without_dead_links = staticmethod(summaries.without_dead_links)
    export_events = staticmethod(exporting.export_events)
