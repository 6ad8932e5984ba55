from django.urls import path

from stratego_stats.friends.views import inbox, invitations, player

urlpatterns = [
    path("players/<int:pk>/", player.player_page, name="player"),
    path("players/<int:pk>/archive/", player.archive, name="archive_player"),
    path("players/<int:pk>/trust/", player.trust, name="trust_friend"),
    path("players/<int:pk>/disconnect/", player.end_connection, name="end_connection"),
    path("players/<int:pk>/merge/", player.merge_page, name="merge_player"),
    path("players/<int:pk>/invite/", invitations.invite, name="invite"),
    path("players/<int:pk>/invite/new/", invitations.make_invitation, name="make_invitation"),
    path(
        "players/<int:pk>/invite/withdraw/",
        invitations.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path("invitation/<slug:token>/", invitations.invitation_page, name="invitation"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/all/", inbox.accept_all, name="accept_offers"),
    path("inbox/twins/<int:pk>/", inbox.answer_twins, name="answer_twins"),
    path("inbox/<int:pk>/", inbox.answer, name="answer_offer"),
]
