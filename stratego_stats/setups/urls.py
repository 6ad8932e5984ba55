from django.urls import path

from stratego_stats.setups.views import deleting, editing, entries, library

urlpatterns = [
    path("", library.library_page, name="setups_library"),
    path("new/", editing.new_setup, name="new_setup"),
    path("<uuid:uuid>/", entries.saved_page, name="saved_setup"),
    path("<uuid:uuid>/edit/", editing.edit_setup, name="edit_setup"),
    path("<uuid:uuid>/vary/", editing.vary_saved, name="vary_saved"),
    path("<uuid:uuid>/large/", entries.lay_out_saved, name="lay_out_saved"),
    path("<uuid:uuid>/delete/", deleting.delete_setup, name="delete_setup"),
    path("<uuid:uuid>/restore/", deleting.restore_setup, name="restore_setup"),
    path("played/<uuid:uuid>/", entries.played_page, name="played_setup"),
    path("played/<uuid:uuid>/vary/", editing.vary_played, name="vary_played"),
    path("played/<uuid:uuid>/large/", entries.lay_out_played, name="lay_out_played"),
]
