import getpass
import importlib
import io
import os
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from stratego_stats.operating.version import version

# Written out, so that asking for help needs no settings and makes no data folder.
HELP = """\
Stratego Stats keeps a family's or a club's Stratego games.

Usage: {program} COMMAND [OPTIONS]

Run the site
  serve             Serve the site. Start here
  backup            Write the whole site to one file
  restore           Bring a site back from such a file
  move_to_postgres  Copy a SQLite site into PostgreSQL
  tidy              Run waiting jobs, and clear away what has expired

Accounts
  createsuperuser   Make a new account that owns the site
  make_operator     Make an existing account an owner of the site
  changepassword    Set someone's password
  seed_demo         Make an account with generated games, to look around

Files of games
  check_games       Check the games in files, without saving them
  import_games      Add the games in files to a user's or a club's log
  export_games      Write a user's or a club's games to a file

Calculations
  forecast_games    Forecast each game in a file from the games before it
  win_chance        Work out the chance of winning from the fallen pieces
  tournament        Print a tournament's table and its next round

{program} COMMAND --help explains a command, and --version prints the version.
Django's own commands also run. {program} help --commands lists them all.
"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["--help"], ["-h"], ["help"]):
        sys.stdout.write(HELP.format(program=Path(sys.argv[0]).name))
    elif arguments in (["--version"], ["version"]):
        sys.stdout.write(f"stratego-stats {version()}\n")
    else:
        _print_any_name()
        _run_command()


def _print_any_name() -> None:
    """Windows redirects output in an encoding that lacks most letters, which would be an error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run_command() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stratego_stats.settings")
    try:
        # Django would put a wrong setting aside, and report that it knows no such command.
        importlib.import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except PermissionError as error:  # above all a service's user, given one of root's files
        sys.exit(f"{_this_user()} may not open {error.filename}.")


def _this_user() -> str:
    try:
        return f"The user {getpass.getuser()}"
    except (ImportError, KeyError, OSError):  # a container's user may be only a number
        return "This user"
