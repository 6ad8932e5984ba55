from django.urls import include, path

from games.views.rules import rules_page
from stratego_stats import leaving, offline, views
from stratego_stats.operating.admin import operator_site

handler500 = views.server_error

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("rules/", rules_page, name="rules"),
    path("language/", views.choose_language, name="choose_language"),
    path("healthz", views.healthz, name="healthz"),
    path("offline/", offline.offline, name="offline"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("admin/", operator_site.urls),
    path("accounts/delete/", leaving.delete_account, name="delete_account"),
    path("", include("stratego_stats.api.urls")),
    path("clubs/", include("stratego_stats.clubs.urls")),
    path("", include("stratego_stats.friends.urls")),
    path("accounts/", include("players.urls")),
    path("games/", include("games.urls")),
    path("", include("stratego_stats.dashboards.urls")),
    path("", include("stratego_stats.sharing.urls")),
]
