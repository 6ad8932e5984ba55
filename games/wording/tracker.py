"""What the tracker's script says. It fills in the same %(names)s as Python does."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.rules import StrikeResult
from games.wording.labels import RANK_NAMES

EVENT_SENTENCES = {
    StrikeResult.ATTACKER_WINS: _("%(name)s’s %(attacker)s took the %(defender)s"),
    StrikeResult.DEFENDER_WINS: _("%(name)s’s %(attacker)s fell to the %(defender)s"),
    StrikeResult.BOTH_FALL: _("%(name)s’s %(attacker)s fell together with the %(defender)s"),
    "rescue": _("%(name)s rescued the %(attacker)s"),
}


def tracker_words() -> dict[str, Any]:
    return {
        "ranks": RANK_NAMES,
        "events": EVENT_SENTENCES,
        "hidden": _("hidden piece"),
        "noPieces": _("Another edition has other pieces, so it cannot be tracked. Log its result."),
        "whoStruck": _("Tap the piece that struck."),
        "whatWasHit": _("Now tap what the %(attacker)s hit."),
        "whoReturns": _("Tap the piece that returns."),
        "standing": _("%(rank)s, %(count)s in the field"),
        "fallen": _("%(rank)s, %(count)s lost"),
        "inTheField": _("%(count)s in the field"),
        "cardsLost": _("Cards lost: %(count)s"),
        "unknownLost": _("Lost, not yet known: %(count)s"),
        "highest": _("Highest: %(rank)s"),
        "unbeatable": _("Unbeatable: %(ranks)s"),
        "miners": _("Miners: %(count)s"),
        "minersAtMost": _("Miners: at most %(count)s"),
        "noMiner": _("No miner for the bombs"),
        "whichPiece": _("Strike %(number)s: %(sentence)s. What was it?"),
        "flagTaken": _("%(name)s captured the flag."),
        "immobile": _("%(name)s has no piece left that can move."),
        "bothImmobile": _("Neither side has a piece left that can move."),
    }
