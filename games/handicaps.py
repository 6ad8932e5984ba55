"""Finding the games in which the two armies differ in worth.

That is not stored, since it follows from the worth of the pieces, which a release may change.
"""

from collections import defaultdict

from django.db.models import Case, F, FloatField, Max, Min, QuerySet, Value, When

from games.models import Side
from games.rules import RULESETS
from games.rules.packing import unpack_army


def handicap_games(log_id: int) -> "QuerySet[Side, int]":
    """Their keys, as a subquery. The same games as `GameRecord.is_at_a_handicap` tells."""
    with_own_army = Side.objects.filter(player__log=log_id, army__isnull=False).order_by()
    own_armies = defaultdict(list)
    for packed in with_own_army.values_list("army", flat=True).distinct():
        army = bytes(packed or b"")
        own_armies[unpack_army(army).worth].append(army)
    if not own_armies:
        return Side.objects.none().values_list("game", flat=True)

    of_own = [When(army__in=armies, then=Value(worth)) for worth, armies in own_armies.items()]
    of_usual = [
        When(game__ruleset=key, then=Value(ruleset.army.worth))
        for key, ruleset in RULESETS.items()
        if ruleset.army
    ]
    worth = Case(*of_own, *of_usual, output_field=FloatField())
    sides = Side.objects.filter(game__in=with_own_army.values("game")).order_by()
    by_game = sides.values("game").alias(least=Min(worth), most=Max(worth))
    return by_game.filter(least__lt=F("most")).values_list("game", flat=True)
