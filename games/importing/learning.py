"""What a confirmed import teaches the site about the user's next files."""

import re
from collections.abc import Mapping, Sequence

from games.formats.entries import SheetChoices
from games.importing.answers import ME, NOBODY, Answers, player_of
from games.importing.memory import Remembered, recall, remember
from games.importing.naming import Name
from games.importing.reading import ReadFile
from players.models import Player
from players.names import name_key
from players.spellings import remember_spelling

# The key of a name that means someone else in the next file.
_PLACEHOLDER = re.compile(r"(player|speler|spieler|anonymous|red|blue)\d*")


def learn(
    me: Player, files: Sequence[ReadFile], names: Mapping[str, Name], answers: Answers
) -> None:
    if answers.fields:
        _remember_sheets(me, files, answers)
        _remember_spellings(me, names, answers)


def _remember_sheets(me: Player, files: Sequence[ReadFile], answers: Answers) -> None:
    memory = recall(me.log)
    changed: dict[str, Remembered] = {}
    for read in files:
        if read.shape and read.file.games:
            before = memory.get(read.shape) if read.is_recalled else None
            before = changed.get(read.shape) or before or Remembered()
            changed[read.shape] = _with_answers(before, read, answers)
    for shape, remembered in changed.items():
        if remembered != memory.get(shape, Remembered()):
            remember(me.log, shape, remembered)


def _with_answers(before: Remembered, read: ReadFile, answers: Answers) -> Remembered:
    said = answers.about(read.key)
    readings = set(before.choices.readings)
    for question in read.questions:
        if not said.readings.isdisjoint(question.readings):
            readings.difference_update(question.readings)
    choices = SheetChoices(
        columns={**before.choices.columns, **said.columns},
        readings=said.readings | readings,
        results={**before.choices.results, **said.results},
        date_order=said.date_order or before.choices.date_order,
    )
    me = "" if answers.me == NOBODY else answers.me or before.me
    return Remembered(choices, me, {**before.names, **answers.names})


def _remember_spellings(me: Player, names: Mapping[str, Name], answers: Answers) -> None:
    targets = {name_key(answers.me): ME} if answers.me else {}
    targets |= answers.names
    for key, target in targets.items():
        if key not in names or _PLACEHOLDER.fullmatch(key):
            continue
        player_key = name_key(player_of(target))
        if target == ME or targets.get(player_key) == ME:
            player_key = me.key
        player = me.log.players.filter(key=player_key).first()
        if player and player.key != key:
            remember_spelling(player, names[key].text)
