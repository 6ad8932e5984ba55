import pytest
from django.template import Context, Template

from players.access import own_player
from players.faces import Face, Faces
from players.services import add_player
from tests.factories import GameFactory, UserFactory

pytestmark = pytest.mark.django_db


def drawn(who, **context):
    return Template("{% load faces %}{% face who %}").render(Context({"who": who, **context}))


@pytest.mark.parametrize(
    ("name", "initials"),
    [("sophie", "S"), ("Anna de Vries", "AV"), ("Sam (2)", "S2"), ("ßo", "S"), ("🐱", "🐱")],
)
def test_a_face_starts_with_the_first_letters_of_the_first_and_last_word(name, initials):
    assert Face.of_name(name).initials == initials


def test_the_first_ten_players_of_a_log_all_have_another_colour():
    owner = UserFactory()
    GameFactory(owner=owner)
    while owner.own_log.players.count() < 10:
        add_player(log=owner.own_log, name="Guest")

    assert len({face.colour for face in Faces.in_log(owner.own_log).by_key.values()}) == 10


def test_a_face_is_the_same_by_player_key_or_name_and_takes_no_query(django_assert_num_queries):
    player = own_player(UserFactory())
    player.face_emblem = "spy"
    player.save()
    faces = Faces.in_log(player.log)

    with django_assert_num_queries(0):
        assert "#spy" in drawn(player)
        assert drawn(player.pk, faces=faces) == drawn(player)
        assert drawn(player.name, faces=faces) == drawn(player)
        assert 'data-initials="U"' in drawn(player.name)
