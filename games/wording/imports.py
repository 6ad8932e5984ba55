"""What an import says about the log that it goes into: the user's own, or a club's."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.wording import Words
from players.models import Log


class ImportWords(NamedTuple):
    all_there: Words
    others_there: Words
    other_date: Words
    look_alike: Words
    game_not_there: Words


_OWN = ImportWords(
    all_there=_("Your log has all of these games already."),
    others_there=_("Your log already has all the games that could be read."),
    other_date=_("Your log has this game under another date, and keeps that."),
    look_alike=_("Someone else logged a game like this. If it is the same, delete one."),
    game_not_there=_("Its game is not in your log."),
)
_CLUB = ImportWords(
    all_there=_("The club has all of these games already."),
    others_there=_("The club already has all the games that could be read."),
    other_date=_("The club has this game under another date, and keeps that."),
    look_alike=_("The club has a game like this already. If it is the same, delete one."),
    game_not_there=_("The club does not have its game."),
)


def words_for(log: Log) -> ImportWords:
    return _CLUB if log.is_club else _OWN
