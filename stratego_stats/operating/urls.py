from django.urls import path

from stratego_stats.operating.views import choices, first_run, health, restoring, welcome

urlpatterns = [
    path("site/", health.health, name="site_health"),
    # People: site_people
    path("site/settings/", choices.site_settings, name="site_settings"),
    path("site/settings/mail/", choices.save_mail, name="site_mail"),
    path("site/settings/mail/test/", choices.try_mail, name="site_mail_test"),
    path("site/settings/mail/remove/", choices.remove_mail, name="site_mail_remove"),
    # Backups: site_backups
    # The first run
    path("setup/<slug:token>/", first_run.first_run, name="first_run"),
    path("setup/<slug:token>/restore/", restoring.restore_site, name="restore_site"),
    path("site/restored/", restoring.restored, name="restored"),
    path("site/welcome/", welcome.welcome, name="site_welcome"),
    path("site/begin/", welcome.begin, name="site_begin"),
]
