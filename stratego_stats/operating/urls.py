from django.urls import path

from stratego_stats.operating.views import backups, choices, first_run, health, restoring, welcome

urlpatterns = [
    path("site/", health.health, name="site_health"),
    # People: site_people
    path("site/settings/", choices.site_settings, name="site_settings"),
    path("site/settings/mail/", choices.save_mail, name="site_mail"),
    path("site/settings/mail/test/", choices.try_mail, name="site_mail_test"),
    path("site/settings/mail/remove/", choices.remove_mail, name="site_mail_remove"),
    path("site/backups/", backups.backups, name="site_backups"),
    path("site/backups/now/", backups.back_up_now, name="site_back_up_now"),
    path("site/backups/fresh/", backups.download_fresh, name="site_backup_fresh"),
    path("site/backups/file/<str:name>", backups.download, name="site_backup"),
    # The first run
    path("setup/<slug:token>/", first_run.first_run, name="first_run"),
    path("setup/<slug:token>/restore/", restoring.restore_site, name="restore_site"),
    path("site/restored/", restoring.restored, name="restored"),
    path("site/welcome/", welcome.welcome, name="site_welcome"),
    path("site/begin/", welcome.begin, name="site_begin"),
]
