"""Whatever three people and a club do, no game is lost, doubled or seen by the wrong person."""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games import services
from games.merging import CannotMergeError, merge_players
from games.models import Change, Game
from players.access import own_player, player_in, visible_to
from players.models import Log
from stratego_stats.clubs import services as clubs
from stratego_stats.friends import connections, offers, removals
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.confirming import start_confirming, start_matching
from stratego_stats.friends.copies import standings_of
from stratego_stats.friends.delivery import deliver_now
from stratego_stats.friends.histories import match_histories
from stratego_stats.friends.inbox import items
from stratego_stats.friends.models import Answer, Channel, Effect, Offer, Removal
from stratego_stats.friends.undoing import start_undoing
from stratego_stats.operating.account_deletion import remove_user
from tests.commits import killed_at, rolled_back
from tests.factories import UserFactory, befriend
from tests.records import record

anyone = st.integers(0, 2)
any_number = st.integers(0, 50)


class Together(RuleBasedStateMachine):
    """A real game is known by its minutes, which every copy of it carries."""

    def __init__(self, undone):
        super().__init__()
        self.undone = undone  # (kind of answer, deed), over all examples
        self.undo = rolled_back()
        self.undo.__enter__()
        self.users = [UserFactory(username=name) for name in ("Ada", "Ben", "Cas")]
        self.club = clubs.found_club(founder=self.users[0], name="Club")
        befriend(*self.users[:2])
        for user in self.users[1:]:
            clubs.join(club=self.club, user=user)
        self.played = {}  # by real game: who may ever have it
        self.held = set()  # (log, real game), which only that log's own deleting may end

    def teardown(self):
        """Unless a step has failed, whatever can still be undone is, after all that happened."""
        try:
            while not sys.exception() and (answers := self.answers()):
                self.undo_answer(answers[0])
                self.nothing_is_lost_doubled_or_leaked()
        finally:
            self.undo.__exit__(None, None, None)

    def answers(self):
        return [one for user in self.users for one in Answer.objects.to_undo(user).order_by("-pk")]

    def user(self, number):
        return self.users[number % len(self.users)]

    def is_member(self, user):
        return self.club.log.memberships.filter(user=user).exists()

    def pick(self, things, number):
        things = list(things)
        return things[number % len(things)] if things else None

    def save(self, me, opponent, minutes, result="win"):
        game = record(
            result, player=me.name, opponent=opponent.name, minutes=minutes, notes=f"by {me.log_id}"
        )
        services.add_game(me=me, record=game)

    @initialize(removes=st.booleans(), is_in_the_club=st.booleans())
    def begin_with_one_answer_of_each_kind(self, removes, is_in_the_club):
        """Chance alone hardly ever gets that far, and would leave nothing to undo."""
        ada, ben = 0, 1

        def play(*, both_log_it):
            self.log(ada, against=0, in_club=False, both_log_it=both_log_it)
            self.deliver_everything()

        play(both_log_it=False)
        self.answer(ben, which=0, verdict="yes")
        self.touch(ada, which=0, deed="delete")
        self.deliver_everything()
        self.answer_a_deletion(ben, which=0, removes=removes)
        play(both_log_it=True)
        self.answer(ben, which=0, verdict="yes")
        play(both_log_it=True)
        self.match_if_the_preview_is_right(ben, which=0)
        if is_in_the_club:
            self.touch(ben, which=-1, deed="send")
        play(both_log_it=False)
        self.answer(ben, which=0, verdict="ignore")

    def deliver_everything(self):
        deliver_now(list(Change.objects.filter(is_pending=True).order_by("pk")))

    @rule(who=anyone, against=any_number, in_club=st.booleans(), both_log_it=st.booleans())
    def log(self, who, against, in_club, both_log_it):
        user = self.user(who)
        minutes = len(self.played)
        me = (
            player_in(user, self.club.log) if in_club and self.is_member(user) else own_player(user)
        )
        opponent = self.pick(
            me.log.players.exclude(pk=me.pk).order_by("pk"), against
        ) or me.log.players.create(name="Guest", key="guest")
        self.played[minutes] = {
            me.log_id,
            *Log.objects.filter(
                owner__username__in=[
                    user.username,
                    opponent.name,
                    getattr(opponent.user, "username", ""),
                ]
            ).values_list("pk", flat=True),
        }
        self.save(me, opponent, minutes)
        if both_log_it and opponent.user and me.log.owner:
            other = own_player(opponent.user)
            claim = "win" if minutes % 3 == 1 else "loss"  # now and then both say that they won
            self.save(other, other.log.players.get(user=user), minutes, claim)

    @rule(
        who=anyone,
        which=any_number,
        verdict=st.sampled_from(["yes", "yes", "yes", "dispute", "ignore"]),
    )
    def answer(self, who, which, verdict):
        user = self.user(who)
        waiting = Offer.objects.to_decide(user).order_by("pk").values_list("pk", flat=True)
        if not (item := self.pick(items(list(waiting)), which)):
            return
        offer = item.offer
        if verdict == "dispute":
            offers.dispute(offer=offer, by=user, reason="no")
        elif verdict == "ignore":
            offers.ignore(offer=offer, by=user)
        elif (
            twin := offer.target.games.counted()
            .filter(minutes=offer.game.minutes)
            .exclude(common_key=offer.game.common_key)
            .first()
        ):
            # The user can only say "that is this game" if the site noticed.
            comparison = Comparison(offer.game.log, offer.target, [offer.game_id])
            assert twin.pk in comparison.look_alikes(offer.game)
            offers.make_one(offer=offer, by=user, own=twin)
        else:
            offers.accept(offer=offer, by=user)

    @rule(who=anyone, which=any_number, deed=st.sampled_from(["flip", "flip", "send", "delete"]))
    def touch(self, who, which, deed):
        user = self.user(who)
        if not (game := self.pick(user.own_log.games.counted().order_by("pk"), which)):
            return
        if deed == "flip":
            before = game.record()
            sides = tuple(replace(side, result=side.result.opposite) for side in before.sides)
            services.change_game(
                me=own_player(user),
                game=game,
                record=replace(before, sides=sides),
                version=game.version,
            )
        elif deed == "delete":
            services.delete_game(game=game)
            self.held.discard((game.log_id, game.minutes))
        elif self.is_member(user):
            self.played[game.minutes].add(self.club.log_id)
            offers.send_to_club(game=game, club=self.club.log)

    @rule(who=anyone)
    def confirm_all(self, who):
        start_confirming(user=self.user(who))

    @rule(who=anyone, which=any_number)
    def match_if_the_preview_is_right(self, who, which):
        log = self.user(who).own_log
        if channel := self.pick(log.channels_in.order_by("pk"), which):
            match = match_histories(channel.source, log)
            if all(one.details == other.details for one, other in match.clear):
                start_matching(user=log.owner, source=channel.source)

    @rule(who=anyone, which=any_number, removes=st.booleans())
    def answer_a_deletion(self, who, which, removes):
        user = self.user(who)
        if removal := self.pick(Removal.objects.to_decide(user).order_by("pk"), which):
            if removes:
                removals.remove_too(removal=removal, by=user)
                self.held.discard((removal.game.log_id, removal.game.minutes))
            else:
                removals.keep(removal=removal, by=user)

    @rule(picks=st.lists(any_number, min_size=1, max_size=3))
    def undo_some_answers(self, picks):
        for which in picks:
            if answer := self.pick(self.answers(), which):
                self.undo_answer(answer)

    def undo_answer(self, answer):
        added = answer.effects.filter(deed=Effect.Deed.ADDED)
        self.held -= set(added.values_list("own__log", "own__minutes"))
        self.undone.update(answer.effects.values_list("answer__kind", "deed"))
        assert start_undoing(answer=answer).is_done
        assert not answer.effects.exists()

    @rule(who=anyone)
    def empty_the_bin(self, who):
        services.purge_games(self.user(who).own_log.games.all())

    @rule(who=anyone, which=any_number)
    def send_again(self, who, which):
        games = self.user(who).own_log.games.counted().order_by("pk")
        refused = [one for game in games for one in standings_of(game) if one.can_be_sent_again]
        if standing := self.pick(refused, which):
            offers.send_again(offer=standing.offer)

    @rule(who=anyone)
    def join_again(self, who):
        clubs.join(club=self.club, user=self.user(who))

    @invariant()
    def a_games_page_says_truly_who_has_it(self):
        for game in Game.objects.counted().filter(offers__state="accepted").distinct():
            for standing in standings_of(game):
                has_it = (standing.offer.target_id, game.minutes) in self.counted()
                assert has_it or standing.status != "agreed"

    def counted(self):
        return set(Game.objects.counted().values_list("log", "minutes"))

    @rule(who=anyone, is_trusted=st.booleans())
    def trust(self, who, is_trusted):
        self.user(who).own_log.channels_in.update(is_trusted=is_trusted)

    @rule(who=anyone, which=any_number)
    def merge_a_misspelling(self, who, which):
        log = self.user(who).own_log
        if player := self.pick(log.players.order_by("pk"), which):
            name = player.name
            key = player.key
            log.players.filter(pk=player.pk).update(name="Typo", key="typo")
            with suppress(CannotMergeError):
                merge_players(gone=player, kept=log.players.create(name=name, key=key))

    @rule(who=anyone, deed=st.sampled_from(["stay"] * 5 + ["club", "friend", "account"]))
    def leave(self, who, deed):
        user = self.user(who)
        others_remain = self.club.log.memberships.exclude(user=user).exists()
        if deed == "club" and self.is_member(user) and others_remain:
            clubs.leave(club=self.club, user=user)
        elif deed == "friend" and (
            channel := user.own_log.channels_out.exclude(target__owner=None).first()
        ):
            connections.disconnect(channel.source, channel.target)
        elif deed == "account" and len(self.users) == 3 and others_remain:
            self.held = {pair for pair in self.held if pair[0] != user.own_log.pk}
            self.users.remove(user)
            remove_user(user)

    @invariant()
    def nothing_is_lost_doubled_or_leaked(self):
        assert not Game.objects.exclude(log__parcel=None).exclude(notes="")
        in_logs = Game.objects.counted().filter(log__parcel=None)
        games = list(in_logs.values_list("log", "minutes", "notes"))
        copies = Counter((log, minutes) for log, minutes, _ in games)
        assert max(copies.values(), default=1) == 1
        assert self.held <= set(copies)
        self.held = set(copies)
        assert all(
            log in self.played[minutes] and notes in ("", f"by {log}")
            for log, minutes, notes in games
        )
        offered = Offer.objects.filter(target__parcel=None)
        for target, minutes in offered.values_list("target", "game__minutes"):
            assert target in self.played[minutes]
        for user in self.users:
            allowed = {user.own_log.pk, *([self.club.log_id] if self.is_member(user) else [])}
            assert (
                set(visible_to(user, Game.objects.all()).values_list("log", flat=True)) <= allowed
            )
        assert self.club.log.memberships.filter(role="admin").exists()


def keep_for_later(changes):
    """Stands in for delivery, as if every request were cut off after its commit."""


class TogetherWithBadPost(Together):
    """Changes arrive late, in any order, more than once, and deliveries are killed halfway."""

    @rule(which=any_number)
    def deliver_one_late(self, which):
        if change := self.pick(Change.objects.filter(is_pending=True).order_by("pk"), which):
            deliver_now([change])

    @rule(which=any_number)
    def deliver_one_again(self, which):
        if change := self.pick(Change.objects.filter(is_pending=False).order_by("pk"), which):
            deliver_now([change])

    @rule(query=st.integers(1, 60))
    def kill_a_delivery(self, query):
        pending = list(Change.objects.filter(is_pending=True).order_by("pk"))
        with killed_at(query):
            deliver_now(pending)

    @rule()
    def catch_up(self):
        """Then everyone who played has the game or its offer, and repeating changes nothing."""
        self.deliver_everything()
        for channel in Channel.objects.exclude(target__owner=None):
            played = channel.source.games.counted().filter(sides__player__user=channel.target.owner)
            known = channel.target.games.values("common_key")
            assert not played.exclude(offers__target=channel.target).exclude(common_key__in=known)
        before = self.everything()
        deliver_now(list(Change.objects.order_by("pk")))
        assert self.everything() == before

    def everything(self):
        waiting = Offer.objects.open().connected()
        return set(Game.objects.values_list("pk", "version")), set(waiting.values_list("pk"))


STEPS = settings(max_examples=15, stateful_step_count=30)


def run(machine):
    undone = set()
    run_state_machine_as_test(lambda: machine(undone), settings=STEPS)
    assert undone >= {
        ("confirmed", "added"),
        ("left_out", "answered"),
        ("tied", "tied"),
        ("matched", "tied"),
        ("removed", "binned"),
        ("kept", "kept"),
    }


@pytest.mark.slow
@pytest.mark.django_db
def test_playing_together_loses_doubles_and_leaks_nothing():
    run(Together)


@pytest.mark.slow
@pytest.mark.django_db
def test_nor_does_it_with_deliveries_delayed_repeated_and_killed(settings):
    settings.GAME_DELIVERY = f"{__name__}.keep_for_later"
    run(TogetherWithBadPost)
