from django.urls import path

from stratego_stats.friends.views import answering, inbox, invitations, player

urlpatterns = [
    path("players/<int:pk>/", player.player_page, name="player"),
    path("players/<int:pk>/archive/", player.archive, name="archive_player"),
    path("players/<int:pk>/forget-spelling/", player.forget, name="forget_spelling"),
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
    path("inbox/all/", answering.accept_all, name="accept_offers"),
    path("inbox/<int:pk>/accept/", answering.accept, name="accept_offer"),
    path("inbox/<int:pk>/ignore/", answering.ignore, name="ignore_offer"),
    path("inbox/<int:pk>/dispute/", answering.dispute, name="dispute_offer"),
    path("inbox/<int:pk>/uphold/", answering.uphold, name="uphold_offer"),
    path("inbox/<int:pk>/same/<uuid:game>/", answering.make_one, name="make_one_game"),
    path("inbox/twins/<int:pk>/keep-one/", answering.keep_one, name="keep_one_twin"),
    path("inbox/twins/<int:pk>/keep-both/", answering.keep_both, name="keep_both_twins"),
    path("inbox/deleted/<int:pk>/remove/", answering.remove_too, name="remove_too"),
    path("inbox/deleted/<int:pk>/keep/", answering.keep_removed, name="keep_removed"),
    path("inbox/match/<int:pk>/", inbox.match_page, name="match_histories"),
    path("inbox/match/<int:pk>/confirm/", answering.match, name="confirm_match"),
    path("inbox/answered/", inbox.answered, name="answered"),
    path("inbox/answered/<uuid:uuid>/undo/", answering.undo, name="undo_answer"),
    path("games/<uuid:game>/send-again/<int:pk>/", answering.send_again, name="send_again"),
]
