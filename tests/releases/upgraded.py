"""Serving a release's database with today's code, and using its inbox."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager

from tests.releases import unpacked
from tests.server import environment, serving, succeed


@contextmanager
def upgraded(release, folder, site="site"):
    """The site's address. On PostgreSQL, after moving it there."""
    as_if_just_stored(unpacked(release, folder, site).rename(folder / "stratego.sqlite3"))
    if "DATABASE_URL" in environment(folder):
        succeed(folder, "move_to_postgres")
    with serving(folder, STRATEGO_WORKERS="1") as url:
        yield url


def as_if_just_stored(path):
    """Uploads, invitations and the bin expire, so every moment moves up with the calendar."""
    moments = """SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.type = 'datetime'"""
    age = "SELECT strftime('%s', 'now') - strftime('%s', max(date_joined)) FROM players_user"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        (seconds,) = database.execute(age).fetchone()
        for table, column in database.execute(moments).fetchall():
            database.execute(
                f"UPDATE {table} SET {column} = datetime({column}, '{seconds} seconds')"
            )


def buttons(visitor, action):
    """The address and the hidden fields of each button in the inbox that leads to the action."""
    found = []
    for form in re.findall(r"<form.*?</form>", visitor.get("/inbox/").decode(), re.DOTALL):
        fields = dict(re.findall(r'name="(facts)" value="(\w+)"', form))
        for path in re.findall(rf'action="(/inbox/[^"]*/{action}/[^"]*)"', form):
            found.append((path, fields))
    return found


def answer(visitor, action):
    path, fields = buttons(visitor, action)[0]
    visitor.post(path, **fields)


def games(visitor, query=""):
    return json.loads(visitor.get(f"/games/export.json{query}"))["games"]
