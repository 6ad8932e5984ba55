import getpass
import importlib
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stratego_stats.settings")
    try:
        # Django would put a wrong setting aside, and report that it knows no such command.
        importlib.import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except PermissionError as error:  # above all a service's user, given one of root's files
        sys.exit(f"The user {getpass.getuser()} may not open {error.filename}.")
