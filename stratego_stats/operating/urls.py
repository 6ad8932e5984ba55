from django.urls import path

from stratego_stats.operating.views import choices, health

urlpatterns = [
    path("site/", health.health, name="site_health"),
    # People: site_people
    path("site/settings/", choices.site_settings, name="site_settings"),
    path("site/settings/mail/", choices.save_mail, name="site_mail"),
    path("site/settings/mail/test/", choices.try_mail, name="site_mail_test"),
    path("site/settings/mail/remove/", choices.remove_mail, name="site_mail_remove"),
    # Backups: site_backups
    # The first run
]
