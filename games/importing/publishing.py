"""The one transaction in which an import's staged games start to count."""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from games import services
from games.importing.earlier import StoredGame, keep_trace
from games.importing.planning import Proposal
from games.importing.replacing import Replacement
from games.models import Game, Import, ImportedFile, Photo, Side
from games.photos import move_photos
from games.setups.handing_over import hand_to_twin, with_noted_setups


def traces_of(import_: Import, proposal: Proposal) -> list[ImportedFile]:
    """Made beforehand, to keep the transaction short. Move records are put right in place."""
    kept = proposal.replacement.kept
    traces = []
    for plan in proposal.plans:
        if plan.games and not plan.file.is_move_record:
            contents = {}
            for game in plan.games:
                earlier = kept.get(game.source_key)
                if earlier and earlier.source_key != game.source_key:
                    contents[earlier.source_key] = earlier.content or ""
                else:
                    contents[game.source_key] = game.content
            traces.append(keep_trace(import_, plan.file, contents))
    return traces


def replace_earlier(import_: Import, replacement: Replacement) -> int:
    """Say how many games that adds."""
    removed = [game.pk for game in replacement.removed]
    kept = [game.pk for game in replacement.kept.values()]
    _hand_over_photos(import_, replacement.removed)
    _hand_over_setups(import_, replacement.removed)
    added = services.swap_games(of_import=import_, removed=removed, kept=kept)
    gone = {*removed, *kept}
    for copy in replacement.copies:
        earlier = Import.objects.filter(pk=copy.import_.pk)
        earlier.update(total=copy.import_.games.filter(is_staged=False).count())
        if not copy.import_.games.counted().exists():
            earlier.update(state=Import.State.REPLACED)
        if copy.file and all(game.pk in gone for game in copy.games):
            ImportedFile.objects.filter(pk=copy.file).delete()
    return added


def _hand_over_photos(import_: Import, removed: Sequence[StoredGame]) -> None:
    """To the corrected game: the one with the same id, or else with the same day and players."""
    with_photos = set(Photo.objects.filter(game__log=import_.log).values_list("game", flat=True))
    for game in removed:
        if game.pk not in with_photos:
            continue
        players = list(Side.objects.filter(game=game.pk).values_list("player", flat=True))
        same_id = import_.games.filter(source_key=services.SUCCESSOR + game.source_key)
        alike = import_.games.filter(date=game.date).played_by(players)
        if successor := same_id.first() or alike.first():
            move_photos(photos=Photo.objects.filter(game=game.pk), to=successor)


def _hand_over_setups(import_: Import, removed: Sequence[StoredGame]) -> None:
    """As photos, but one day's games between the same players are paired in their order.

    If their number has changed, nothing says which is which, and no set-up is guessed at.
    """
    noted = set(with_noted_setups(import_.log).values_list("pk", flat=True))
    removed_on: dict[datetime.date | None, set[int]] = defaultdict(set)
    for game in removed:
        removed_on[game.date].add(game.pk)
    for game in removed:
        if game.pk not in noted:
            continue
        successor = import_.games.filter(source_key=services.SUCCESSOR + game.source_key).first()
        if successor is None:
            players = list(Side.objects.filter(game=game.pk).values_list("player", flat=True))
            alike = import_.log.games.filter(date=game.date).played_by(players).order_by("pk")
            old = [pk for pk in alike.values_list("pk", flat=True) if pk in removed_on[game.date]]
            new = alike.filter(imported_by=import_)
            if new.count() == len(old):
                successor = new[old.index(game.pk)]
        if successor:
            hand_to_twin(Game.objects.get(pk=game.pk), successor)
