"""How two accounts of one game differ, in words."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.rules import RANKS, GameRecord, SideRecord
from games.wording import labels
from games.wording.armies import army_label
from games.wording.headlines import headline


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def differences(before: GameRecord, after: GameRecord) -> list[Difference]:
    old = _facts(before.completed())
    new = _facts(after.completed())
    facts = (Difference(what, old.get(what) or "–", new.get(what) or "–") for what in old | new)
    return [fact for fact in facts if fact.before != fact.after]


def _facts(record: GameRecord) -> dict[str, str]:
    rules = (str(labels.HOUSE_RULE_NAMES[rule]) for rule in sorted(record.house_rules))
    condition = record.win_condition and labels.WIN_CONDITION_NAMES[record.win_condition]
    facts = {
        _("Result"): headline(record),
        _("Ending"): condition or labels.ENDING_NAMES[record.ending],
        _("Date"): record.date and date_format(record.date),
        _("Ruleset"): labels.ruleset_title(record),
        _("House rules"): ", ".join(rules),
        _("Moves"): record.moves,
        _("Minutes"): record.minutes,
        _("Place"): record.place,
        _("Tournament"): record.event,
        _("Round"): record.round,
        _("Notes"): record.notes,
    }
    for side in record.sides:
        name = {"name": side.name}
        facts[_("%(name)s’s colour") % name] = side.colour and labels.COLOUR_NAMES[side.colour]
        facts[_("%(name)s’s flags") % name] = side.flags_taken
        if side.army:
            facts[_("%(name)s’s army") % name] = army_label(side.army, record.ruleset)
        facts[_("%(name)s lost") % name] = _losses(side)
    return {what: "" if value is None else str(value) for what, value in facts.items()}


def _losses(side: SideRecord) -> str | None:
    if side.lost is None:
        return None
    counted = (labels.pieces(side.lost[rank], rank) for rank in RANKS if rank in side.lost)
    return ", ".join(counted) or _("nothing")
