from django.urls import path

from stratego_stats.setups.views import editing, library

urlpatterns = [
    path("", library.library_page, name="setups_library"),
    path("new/", editing.new_setup, name="new_setup"),
    path("<uuid:uuid>/edit/", editing.edit_setup, name="edit_setup"),
    path("<uuid:uuid>/", library.saved_page, name="saved_setup"),
    path("played/<uuid:uuid>/", library.played_page, name="played_setup"),
]
