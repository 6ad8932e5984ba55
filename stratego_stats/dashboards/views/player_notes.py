from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.forms.player_notes import PlayerNoteForm
from games.player_notes import note_on, write_note
from players.access import SignedInRequest, get_visible_or_404
from players.models import Player


def player_notes(request: SignedInRequest, pk: int) -> HttpResponse:
    """Any member may write their own, and sees no other."""
    player = get_visible_or_404(request.user, Player.objects.select_related("log"), pk=pk)
    data = request.POST if request.method == "POST" else None
    form = PlayerNoteForm(data, stored=note_on(player, request.user))
    their_page = f"{reverse('scouting')}?{urlencode({'player': player.name})}&{player.log.query}"
    their_page = their_page.rstrip("&")
    if form.is_valid():
        write_note(user=request.user, player=player, text=form.cleaned_data["text"])
        messages.success(request, _("Your notes are saved."))
        return redirect(their_page)
    context = {"log": player.log, "player": player, "form": form, "their_page": their_page}
    return render(request, "dashboards/scouting/notes_form.html", context)
