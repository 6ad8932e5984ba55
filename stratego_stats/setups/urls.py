from django.urls import path

from stratego_stats.setups.views import library

urlpatterns = [
    path("", library.library_page, name="setups_library"),
    path("<uuid:uuid>/", library.saved_page, name="saved_setup"),
    path("played/<uuid:uuid>/", library.played_page, name="played_setup"),
]
