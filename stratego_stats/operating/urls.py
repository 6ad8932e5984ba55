from django.urls import path

from stratego_stats.operating.views import health

urlpatterns = [
    path("site/", health.health, name="site_health"),
    # People: site_people
    # Settings: site_settings
    # Backups: site_backups
    # The first run
]
