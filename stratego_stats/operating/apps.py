from django.apps import AppConfig
from django.db.backends.signals import connection_created

from stratego_stats.operating.sqlite import ignore_case_in_every_script


class OperatingConfig(AppConfig):
    name = "stratego_stats.operating"

    def ready(self) -> None:
        connection_created.connect(ignore_case_in_every_script)
