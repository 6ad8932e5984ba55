"""One's own set-up in a game that is in the log already."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games import services
from games.forms.chosen_setup import MISFIT, ChosenSetupField, own_setup, own_side
from games.forms.setup_picker import SetupPicker
from games.models import Game
from games.rules import Army, Colour, GameRecord, Setup
from games.setups.library import Entry, entry_of_game
from games.setups.noted import fits, record_with_setups
from games.setups.offered import as_offered, entries_by_army, offered_by_army
from games.wording.sightings import seen_sentence
from players.access import SignedInRequest, get_visible_or_404, player_in
from players.models import Player

SETUPS_A_PAGE = 24


class OwnSetupPanel(NamedTuple):
    setup: Setup | None
    colour: Colour | None
    may_choose: bool
    entry: Entry | None = None
    seen: str = ""

    @property
    def variation(self) -> str:
        """How it was played otherwise than it stands in the library."""
        if self.entry is None or self.setup == self.entry.setup:
            return ""
        if self.setup == self.entry.setup.mirrored():
            return _("Mirrored")
        return _("As it was played, which differs from the one in your library.")


def own_setup_panel(game: Game, me: Player) -> OwnSetupPanel | None:
    """None if the user has no set-up in this game, and none to choose."""
    army = _own_army(game.record(me))
    if army is None or me.user is None:
        return None
    record = record_with_setups(game, me)
    side, opponent = record.sides if record.sides[0].me else record.sides[::-1]
    setup = record.setup_of(side)
    if setup is None:
        return OwnSetupPanel(None, None, may_choose=True) if army in offered_by_army(me) else None
    panel = OwnSetupPanel(setup, side.colour, may_choose=not record.board)
    if entry := entry_of_game(me.user, game):
        panel = panel._replace(entry=entry)
        if seen := as_offered([entry], me, game)[0].seen_by(opponent.name):
            panel = panel._replace(seen=seen_sentence(*seen, is_past=True))
    return panel


def choose_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """Whoever played may, also if they cannot change the game."""
    game = get_visible_or_404(request.user, Game.objects.counted().with_sides(), uuid=uuid)
    me = player_in(request.user, game.log_id)
    record = record_with_setups(game, me)
    army = _own_army(record)
    if army is None or record.board:
        messages.info(request, _("There is no set-up for you to choose in this game."))
        return redirect(game)
    played = own_setup(record)
    chosen = request.POST.get("setup", str(played or ""))
    errors = []
    if request.method == "POST":
        try:
            _keep(me, game, record, chosen)
        except ValidationError as error:
            errors = error.messages
        else:
            messages.success(request, _("Your changes are saved."))
            return redirect(game)
    entries = entries_by_army(request.user).get(army, [])
    page = Paginator(entries, SETUPS_A_PAGE).get_page(request.GET.get("page"))
    offered = {army: as_offered(page, me, game)} if entries else {}
    context = {
        "game": game,
        "record": record,
        "log": me.log,
        "page": page,
        "errors": errors,
        "picker": SetupPicker(me, record, offered, chosen, game=game, played=played),
    }
    return render(request, "games/setups/choose.html", context)


def _own_army(record: GameRecord) -> Army | None:
    """None if the user did not play, or the game has no board."""
    side = own_side(record)
    return record.army_of(side) if side else None


def _keep(me: Player, game: Game, record: GameRecord, chosen: str) -> None:
    setup = ChosenSetupField().clean(chosen)
    if setup and not fits(setup, _own_army(record)):
        raise ValidationError(MISFIT)
    first, second = (setup if side.me else side.setup for side in record.sides)
    try:
        services.note_setups(me=me, game=game, setups=(first, second))
    except services.EditConflictError:
        raise ValidationError(_("This game was changed while you were editing it.")) from None
