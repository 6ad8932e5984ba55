"""Noting what one saw of another player's set-up."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.forms.seen_setup import FlagForm, SeenSetupForm
from games.models import Game
from games.rules import Army, GameRecord, Setup, SideRecord
from games.rules.setups import BLANK
from games.services import EditConflictError, ImpossibleGameError, note_setups
from games.setups.noted import record_with_setups
from games.setups.seen import squares_in_view
from games.wording.problems import explain
from players.access import SignedInRequest, get_visible_or_404, player_in
from players.models import Player


class OtherSide(NamedTuple):
    """A side of a game that is not the reader's own."""

    game: Game
    record: GameRecord  # with the set-ups that the reader typed
    me: Player
    seat: int
    player: Player
    army: Army

    @property
    def side(self) -> SideRecord:
        return self.record.sides[self.seat]

    @property
    def setup(self) -> Setup:
        return self.side.setup or BLANK

    @property
    def url(self) -> str:
        return reverse("note_setup", args=[self.game.uuid, self.player.pk])


def other_sides(game: Game, me: Player) -> list[OtherSide]:
    """Those whose set-up can be noted. A move record has both already, and cards have none."""
    record = record_with_setups(game, me)
    return [
        OtherSide(game, record, me, side.seat, side.player, army)
        for side in game.sides.all()
        if side.player != me and not record.board
        if (army := record.army_of(record.sides[side.seat]))
    ]


def note_setup(request: SignedInRequest, uuid: UUID, player: int) -> HttpResponse:
    """The page has two forms: a button for each square that the flag can be on, and the editor."""
    game = get_visible_or_404(request.user, Game.objects.counted().with_sides(), uuid=uuid)
    me = player_in(request.user, game.log_id)
    other = next((side for side in other_sides(game, me) if side.player.pk == player), None)
    if other is None:
        messages.info(request, _("There is no set-up of that player to note in this game."))
        return redirect(game)

    flag_form = FlagForm(request.POST if "flag" in request.POST else None, known=other.setup)
    setup_form = SeenSetupForm(
        request.POST if "setup" in request.POST else None, known=other.setup, army=other.army
    )
    form = flag_form if flag_form.is_bound else setup_form
    if form.is_valid():
        try:
            _note(other, form.setup)
        except ImpossibleGameError as error:
            for problem in error.problems:
                form.add_error(None, explain(problem, other.record))
        except EditConflictError:
            form.add_error(None, _("The game was changed just now. Try again."))
        else:
            done = _("Noted. Only you see it.") if form.setup else _("Nothing is noted any more.")
            messages.success(request, done)
            return redirect(game)

    squares = squares_in_view(from_across=True)
    context = {
        "log": me.log,
        "other": other,
        "squares": [(square, other.setup.rank_at(square.spot)) for square in squares],
        "flag_form": flag_form,
        "setup_form": setup_form,
    }
    return render(request, "games/setups/note.html", context)


def _note(other: OtherSide, setup: Setup | None) -> None:
    first, second = (side.setup for side in other.record.sides)
    setups = (setup, second) if other.seat == 0 else (first, setup)
    note_setups(me=other.me, game=other.game, setups=setups)
