"""Writing the target's own copies. All of it runs inside `receiving`.

Each function returns the changes that it made in the target, for its caller to deliver.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from games import services
from games.models import Change, Game
from games.rules import GameRecord, validate
from players.models import Player, latest_today
from stratego_stats.friends.combining import seated_like, with_own_event, with_own_moves
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.models import Offer
from stratego_stats.friends.player_mapping import facts


def is_possible(me: Player, record: GameRecord) -> bool:
    problems = services.check_game(me=me, record=record, from_afar=True)
    return all(problem.is_warning for problem in problems)


def can_copy(comparison: Comparison, game: Game) -> bool:
    """Not if two of its players are one and the same in the target, or the rules now refuse it."""
    players = [player for player in comparison.mapping.players(game).values() if player]
    return len(set(players)) == len(players) and obeys_the_rules(game)


def obeys_the_rules(game: Game) -> bool:
    """One that an earlier release took may not."""
    problems = validate(game.record(), today=latest_today())
    return all(problem.is_warning for problem in problems)


def make_copies(comparison: Comparison, games: Sequence[Game]) -> services.Copies:
    mapping = comparison.mapping
    players = [player for game in games for player in mapping.introduce(game)]
    copies = services.receive_copies(
        log=comparison.target,
        source=comparison.source,
        records={game: mapping.record(game) for game in games},
        players=players,
    )
    note_agreement(comparison, zip(games, copies.games, strict=True))
    return copies


def update_copy(comparison: Comparison, game: Game, copy: Game, me: Player) -> list[Change]:
    """The copy keeps its own place, event and notes, and its moves if they still fit."""
    comparison.mapping.introduce(game)
    own = copy.record()
    record = seated_like(comparison.mapping.record(game), own)
    record = replace(with_own_event(record, own), place=own.place, notes=own.notes)
    fuller = with_own_moves(record, own)
    save_offers([offer_of(comparison, game, Offer.State.ACCEPTED)])
    return services.receive_change(
        me=me, game=copy, record=fuller if is_possible(me, fuller) else record
    )


def note_agreement(comparison: Comparison, pairs: Iterable[tuple[Game, Game]]) -> None:
    """For each game and its copy, as seen from either log."""
    accepted = Offer.State.ACCEPTED
    offers = []
    for game, copy in pairs:
        offers.append(offer_of(comparison, game, accepted))
        there = comparison.facts_there(game)
        offers.append(Offer(game=copy, target=comparison.source, state=accepted, facts=there))
    save_offers(offers)


def offer_of(comparison: Comparison, game: Game, state: str, *, is_change: bool = False) -> Offer:
    target = comparison.target
    return Offer(game=game, target=target, state=state, facts=facts(game), is_change=is_change)


def save_offers(offers: Sequence[Offer]) -> None:
    """Each takes the place of an earlier offer of its game to its target."""
    Offer.objects.bulk_create(
        offers,
        update_conflicts=True,
        unique_fields=["game", "target"],
        update_fields=["state", "facts", "is_change", "reason"],
    )


def keep_to_itself(copy: Game, targets: Iterable[int]) -> None:
    """Those logs are not asked about the copy as it is now. Delivery still notes who agrees."""
    present = facts(Game.objects.with_sides().get(pk=copy.pk))
    ignored = Offer.State.IGNORED
    save_offers([Offer(game=copy, target_id=key, state=ignored, facts=present) for key in targets])
