from django.urls import include, path

from games.views import faces
from games.views.rules import rules_page
from stratego_stats.common.mail.views import unsubscribe
from stratego_stats.operating.admin import operator_site
from stratego_stats.site.views import account, errors, game, offline, pages

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("", pages.home, name="home"),
    path("about/", pages.about, name="about"),
    path("rules/", rules_page, name="rules"),
    path("language/", pages.choose_language, name="choose_language"),
    path("healthz", pages.healthz, name="healthz"),
    path("offline/", offline.offline, name="offline"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("admin/", operator_site.urls),
    path("", include("stratego_stats.operating.urls")),
    path("accounts/delete/", account.delete_account, name="delete_account"),
    path("accounts/delete/games.zip", account.download_all, name="download_all"),
    path("accounts/deleted/", account.deletion_progress, name="deletion_progress"),
    path("", include("stratego_stats.api.urls")),
    path("clubs/<uuid:uuid>/", pages.club, name="club"),
    path("clubs/", include("stratego_stats.clubs.urls")),
    path("", include("stratego_stats.tournaments.urls")),
    path("setups/", include("stratego_stats.setups.urls")),
    path("", include("stratego_stats.friends.urls")),
    path("jobs/", include("jobs.urls")),
    path("accounts/", include("players.urls")),
    path("unsubscribe/<str:token>/", unsubscribe, name="unsubscribe"),
    path("players/<int:pk>/face/", faces.choose_face, name="choose_face"),
    path("players/<int:pk>/face/<uuid:key>.jpg", faces.portrait, name="portrait"),
    path("games/<uuid:uuid>/", game.game_page, name="game"),
    path("games/", include("games.urls")),
    path("", include("stratego_stats.dashboards.urls")),
    path("", include("stratego_stats.sharing.urls")),
]
