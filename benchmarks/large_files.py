"""Memory and CPU time of check_games on the largest files that hold next to no games.

python -m benchmarks.large_files [PART OF A NAME]
"""

import io
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.site import report
from games.formats.workbook import write_workbook
from tests.server import ROOT

SIZE = 48_000_000
MEMORY_CAP = 700 * 2**20  # of address space, as `ulimit -v` sets it
TITLES = "Date,Opponent,Result\n2024-03-09,Ben,W\n"
PLAYS = '<plays username="ada">'
EXPORT = '{"version": 1, "games": ['
BACKUP = '{"games": [{"id": 1, "name": "Stratego"}], "players": [], "plays": ['
EMOJI = "🚩"  # with which Python takes four bytes for every letter of a text


def filled(start: str, piece: str, end: str = "", size: int = SIZE) -> bytes:
    return start.encode() + piece.encode() * (size // len(piece.encode())) + end.encode()


def numbered(start: str, piece: str, count: int, end: str) -> bytes:
    file = io.BytesIO(start.encode())
    file.seek(0, io.SEEK_END)
    file.writelines((piece % number).encode() for number in range(count))
    return file.getvalue() + end.encode()


def zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return file.getvalue()


def workbook(piece: str, size: int = 145_000_000) -> bytes:
    with zipfile.ZipFile(io.BytesIO(write_workbook([["a"]]))) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()}
    tab = filled("<worksheet><sheetData>", piece, "</sheetData></worksheet>", size)
    return zipped((parts | {"xl/worksheets/sheet1.xml": tab}).items())


def one_game(name: str, notes: str) -> bytes:
    sides = f'[{{"name": "{name}", "result": "win"}}, {{"name": "Ben", "result": "loss"}}]'
    return f'{EXPORT}{{"notes": "{EMOJI}{notes}", "sides": {sides}}}]}}'.encode()


FILES: dict[str, Callable[[], bytes]] = {
    "CSV, a line of commas": lambda: filled("", ","),
    "CSV, a game and commas": lambda: filled(TITLES.strip(), ","),
    "CSV, lines of commas": lambda: filled(TITLES + EMOJI, ",,,,,,,\n"),
    "CSV, blank lines": lambda: filled(TITLES, "\n"),
    "CSV, empty quotes": lambda: filled(TITLES, '"",""\n'),
    "CSV, a letter and commas": lambda: filled(TITLES, "a" + "," * 5000 + "\n"),
    "CSV, a letter a line": lambda: filled(TITLES, "a\n"),
    "CSV, repeated titles": lambda: filled(TITLES, "Date,Opponent,Result\n"),
    "CSV, short cells": lambda: filled(TITLES + EMOJI, "ab," * 200 + "\n"),
    "CSV, long cells": lambda: filled(TITLES, f"{EMOJI}{'ab ' * 40_000},b,c\n"),
    "CSV, Windows-1252": lambda: filled(TITLES, ";;;\r\n") + b"\xe9",
    "BGG, empty tags": lambda: filled(PLAYS, "<a/>", "</plays>"),
    "BGG, tags up to the limit": lambda: filled(
        PLAYS + EMOJI, "<a b='' cdefghijklm=''/> ", "</plays>"
    ),
    "BGG, nested tags": lambda: numbered(PLAYS, "<a%d>", 1_900_000, ""),
    "BGG, attributes": lambda: numbered(PLAYS + "<a", " a%x=''", 4_400_000, "/></plays>"),
    "BGG, empty plays": lambda: filled(PLAYS, "<play/>", "</plays>", 700_000),
    "BGG, a long comment": lambda: filled(f"{PLAYS}<play><comments>{EMOJI}", "ab "),
    "JSON, long strings": lambda: filled(EXPORT, f'"{EMOJI}{"a" * 100_000}",', '""]}'),
    "JSON, a long note": lambda: one_game("Ada", "ab " * (SIZE // 3)),
    "JSON, a long name": lambda: one_game("ab " * (SIZE // 3), ""),
    "JSON, escapes": lambda: one_game("Ada", "\\\\" * (SIZE // 2)),
    "JSON, numbers": lambda: filled(EXPORT, "1.5,", "0]}"),
    "JSON, short strings": lambda: filled(f'{BACKUP}"{EMOJI}",', '"abcdefghij",', "0]}"),
    "JSON, keys": lambda: numbered("{", '"%x":"ab",', 3_500_000, '"":0}'),
    "JSON, objects": lambda: filled(
        f'{BACKUP}"{EMOJI}",', '{"a":"abcdefg","b":"abcdefgh","c":"ab","d":"abc"},',
        f'"{"a" * 9_000_000}"]}}', 39_000_000
    ),
    "JSON, empty games": lambda: filled(EXPORT, "{},", "{}]}", 299_000),
    "JSON, empty plays": lambda: filled(BACKUP, "{},", "{}]}", 299_000),
    "JSON, sides": lambda: filled(
        EXPORT + '{"sides": [', '{"result":"win"},', '{"result":"win"}]}]}', 22_000_000
    ),
    "JSON, seats": lambda: filled(BACKUP + '{"playerScores": [', "{},", "{}]}]}", 4_000_000),
    "XLSX, empty cells": lambda: workbook("<row>" + '<c s="1"/>' * 100 + "</row>"),
    "XLSX, empty rows": lambda: workbook("<row/>"),
    "XLSX, numbers": lambda: workbook("<row>" + "<c><v>1</v></c>" * 100 + "</row>", 29_000_000),
    "XLSX, long texts": lambda: workbook(
        f'<row><c t="inlineStr"><is><t>{EMOJI}{"a" * 30_000}</t></is></c></row>', SIZE
    ),
    "ZIP, commas": lambda: zipped((f"{n}.csv", filled("", ",\n", size=10**6)) for n in range(48)),
    "ZIP, empty tags": lambda: zipped(
        (f"{n}.xml", filled("<stratego>", "<abcdefghi/>", "</stratego>", 1_990_000))
        for n in range(25)
    ),
    "ZIP, small sheets": lambda: zipped((f"{n}.csv", b"a,b\n1,2\n") for n in range(5000)),
    "ZIP, workbooks": lambda: zipped(
        (f"{n}.xlsx", book) for book in [workbook("<row/>", 6_000_000)] for n in range(100)
    ),
}  # fmt: skip


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def measure(name: str, path: Path) -> bool:
    """Whether the file was read or refused, and did not crash the command."""
    command = [sys.executable, ROOT / "manage.py", "check_games", path]
    environment = os.environ | {"STRATEGO_DATA_DIR": str(path.parent)}
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=environment,
            preexec_fn=cap_memory,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        has_ended = process.returncode in (0, 1, 2) and errors.tell() == 0
    memory = f"{usage.ru_maxrss // 1024} MB" if has_ended else "CRASHED"
    report(name, usage.ru_utime + usage.ru_stime, 8, " s", memory)
    return has_ended


def main() -> None:
    wanted = "".join(sys.argv[1:2])
    crashed = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "file"
        for name, make in FILES.items():
            if wanted in name:
                path.write_bytes(make())
                if not measure(name, path):
                    crashed.append(name)
    sys.exit(f"These crashed: {'; '.join(crashed)}" if crashed else 0)


if __name__ == "__main__":
    main()
