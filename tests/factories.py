import factory
from allauth.account.models import EmailAddress

from games.models import Game
from games.services import add_game, add_games, change_game
from players.access import own_player, player_in
from players.models import User
from players.names import name_key
from players.services import add_player
from stratego_stats.friends.connections import accept_invitation
from tests.records import record

PASSWORD = "a spy takes the marshal"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    email = factory.LazyAttribute(lambda user: f"{user.username.lower()}@example.com")
    password = PASSWORD
    time_zone = "UTC"
    verified = True

    @classmethod
    def _create(cls, model_class, verified, **fields):
        user = model_class.objects.create_user(**fields)
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=verified)
        return user


class GameFactory(factory.Factory):
    """Takes the arguments of `record`, and saves through the service as everything must."""

    class Meta:
        model = Game

    owner = factory.SubFactory(UserFactory)

    @classmethod
    def _create(cls, model_class, owner, **fields):
        return add_game(me=own_player(owner), record=record(**fields))[0]


def log_games(owner, records):
    first = owner.own_log.games.count()
    keyed = {f"test:{number}": game for number, game in enumerate(records, first)}
    return add_games(me=own_player(owner), records=keyed)


def befriend(inviter, friend):
    """Each is then a player in the other's log, under their handle."""
    guest = inviter.own_log.players.filter(key=name_key(friend.username), user=None).first()
    guest = guest or add_player(log=inviter.own_log, name=friend.username)
    known_as = friend.own_log.players.filter(key=name_key(inviter.username), user=None).first()
    accept_invitation(
        invitation=guest.invitations.create(maker=inviter), user=friend, inviter_is=known_as
    )


def games_of(user, log=None):
    me = player_in(user, log or user.own_log)
    return [
        game.record(me) for game in Game.objects.counted().filter(log=me.log).in_order_of_play()
    ]


def edit(user, game, **changes):
    me = player_in(user, game.log)
    game = Game.objects.get(pk=game.pk)
    change_game(me=me, game=game, record=record(**changes), version=game.version)
