"""How an army differs from its ruleset's, as a player would say it."""

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _

from games.rules import RANKS, RULESETS, Army, GameRecord, Losses, Rank, SideRecord
from games.wording.labels import RANK_NAMES, pieces

_MOST_DIFFERENCES = 4  # with more, it is clearer to say what the army has


def handicap(side: SideRecord, record: GameRecord) -> str:
    """Such as "Dad played without the marshal." Empty for a side with the usual army."""
    if side.army is None:
        return ""
    how = _difference(side.army, record.ruleset)
    return _("%(name)s played %(without_or_with)s.") % {"name": side.name, "without_or_with": how}


def army_label(army: Army, ruleset: str) -> str:
    """Such as "Without 2 scouts"."""
    return str(capfirst(_difference(army, ruleset)))


def _difference(army: Army, ruleset: str) -> str:
    usual = RULESETS[ruleset].army or Army({})
    missing = _more_in(usual, than=army)
    extra = _more_in(army, than=usual)
    if not 0 < len(missing) + len(extra) <= _MOST_DIFFERENCES:
        return _("with %(pieces)s") % {"pieces": _counted(army)}
    lacking = [
        _the_only(rank) if usual[rank] == 1 else pieces(n, rank) for rank, n in missing.items()
    ]
    words = {"missing": get_text_list([*lacking], _("and")), "extra": _counted(extra)}
    if missing and extra:
        return _("without %(missing)s, and with %(extra)s extra") % words
    return (_("without %(missing)s") if missing else _("with %(extra)s extra")) % words


def _more_in(army: Army, *, than: Army) -> Losses:
    surplus = {rank: army.get(rank, 0) - than.get(rank, 0) for rank in RANKS}
    return {rank: count for rank, count in surplus.items() if count > 0}


def _the_only(rank: Rank) -> str:
    return _("the %(rank)s") % {"rank": RANK_NAMES[rank].lower()}


def _counted(counts: Losses) -> str:
    return str(get_text_list([pieces(count, rank) for rank, count in counts.items()], _("and")))
