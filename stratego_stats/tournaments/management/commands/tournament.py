import json
import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.formats.entries import Place
from games.formats.event_results import EventResult, read_event_results
from games.management.file_command import located, read_or_refuse
from players.names import name_key
from stratego_stats.tournaments.engine.history import (
    MOST_ROUNDS,
    History,
    Meeting,
    Points,
    System,
    Table,
)
from stratego_stats.tournaments.engine.pairing import next_round
from stratego_stats.tournaments.engine.standings import Standing, standings

_POINTS = re.compile(r"\d{1,3}(?:\.[05])?")


class Command(BaseCommand):
    help = "Print an event's table and the pairings of its next round. No database is needed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="rows of round,player_a,player_b,score_a")
        parser.add_argument(
            "--points", type=_points, default=Points(), help="for a win, draw and loss: 6-3-1"
        )
        parser.add_argument("--system", type=System, choices=list(System), default=System.SWISS)
        parser.add_argument(
            "--rounds", type=int, help="how many the event has; without it, as many as can be"
        )
        for flag, meaning in (
            ("--add", "someone without a row who plays the next round"),
            ("--without", "someone who does not play the next round"),
        ):
            parser.add_argument(flag, action="append", default=[], metavar="NAME", help=meaning)
        parser.add_argument("--json", action="store_true")

    def handle(self, *, file: Path, rounds: int | None, **options: Any) -> None:
        results = read_or_refuse(file, read_event_results)
        _check_rounds(file, results, rounds)
        names = _names(results, options["add"])
        numbers = {name_key(name): number for number, name in enumerate(names)}
        meetings = tuple(
            Meeting(
                result.round,
                numbers[name_key(result.first)],
                numbers[name_key(result.second)] if result.second else None,
                result.result,
            )
            for result in results
        )
        played = max((result.round for result in results), default=0)
        system = _system(options["system"], len(names), rounds or played)
        history = History(system, options["points"], played, meetings)

        for name in options["without"]:
            if numbers.pop(name_key(name), None) is None:
                raise CommandError(f"--without: nobody here is called “{name}”.", returncode=2)
        present = list(numbers.values())
        has_rounds_left = rounds is None or played < rounds
        if has_rounds_left and len(present) > system.most_players:
            message = f"At most {system.most_players} players can be paired in this system."
            raise CommandError(message, returncode=2)
        tables = next_round(history, present, later=present, rounds=rounds)
        if tables is None and has_rounds_left:
            self.stderr.write("No legal round is left.")
        table = standings(history, range(len(names)))
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(names, table, tables)))
        else:
            self._print(names, table, tables, played + 1)

    def _print(
        self, names: list[str], table: list[Standing], tables: list[Table] | None, number: int
    ) -> None:
        width = max(map(len, ["Player", *names]))
        self.stdout.write(f"  #  {'Player':{width}}  Score  Median  Buchholz")
        for row in table:
            figures = f"{row.score:5g}  {row.median:6g}  {row.buchholz:8g}"
            self.stdout.write(f"{row.rank:3}  {names[row.player]:{width}}  {figures}")
        if tables:
            self.stdout.write(f"\nRound {number}, Red first")
            for place, (red, blue) in enumerate(tables, 1):
                if blue is None:
                    self.stdout.write(f"bye  {names[red]}")
                else:
                    self.stdout.write(f"{place:3}  {names[red]} - {names[blue]}")


def _points(text: str) -> Points:
    parts = re.split(r"[-–]", text.replace(",", "."))
    if len(parts) != 3 or not all(map(_POINTS.fullmatch, parts)):
        raise ArgumentTypeError("write three whole or half numbers, as 6-3-1 or 1-0.5-0")
    points = Points(*map(float, parts))
    if not points.win >= points.draw >= points.loss or points.win == points.loss:
        raise ArgumentTypeError("a win comes first, and is worth most")
    return points


def _check_rounds(file: Path, results: list[EventResult], rounds: int | None) -> None:
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise CommandError(f"--rounds must be between 1 and {MOST_ROUNDS}.", returncode=2)
    last = rounds or MOST_ROUNDS
    seated = set()
    for row, number, first, second, _result in results:
        place = Place("row", row)
        if number > last:
            sentence = f"There is no round {number} in an event of {last} rounds."
            raise CommandError(located(file, place, sentence), returncode=2)
        for name in filter(None, (first, second)):
            if (number, name_key(name)) in seated:
                sentence = f"{name} plays twice in round {number}."
                raise CommandError(located(file, place, sentence), returncode=2)
            seated.add((number, name_key(name)))


def _names(results: list[EventResult], added: list[str]) -> list[str]:
    """Each as first spelled. Their order is the seeding."""
    named = [name for result in results for name in (result.first, result.second) if name]
    spellings: dict[str, str] = {}
    for name in named + added:
        spellings.setdefault(name_key(name), name)
    return list(spellings.values())


def _system(chosen: System, players: int, rounds: int) -> System:
    """A round robin with rounds enough to meet twice is a double one."""
    is_double = chosen is System.ROUND_ROBIN and rounds >= 2 * chosen.most_rounds(players) > 0
    return System.DOUBLE_ROUND_ROBIN if is_double else chosen


def _as_json(
    names: list[str], table: list[Standing], tables: list[Table] | None
) -> dict[str, object]:
    return {
        "standings": [
            {
                "rank": row.rank,
                "player": names[row.player],
                "score": row.score,
                "buchholz": row.buchholz,
                "median": row.median,
            }
            for row in table
        ],
        "next": tables
        and [[names[red], None if blue is None else names[blue]] for red, blue in tables],
    }
