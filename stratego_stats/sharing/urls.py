from django.urls import path

from stratego_stats.sharing.views import copying, events, making, public

urlpatterns = [
    path("s/<slug:token>/", public.shared, name="shared"),
    path("s/<slug:token>/card.png", public.shared_card, name="shared_card"),
    path("s/<slug:token>/<uuid:uuid>/<slug:size>.jpg", public.shared_photo, name="shared_photo"),
    path("s/<slug:token>/copy/", copying.copy_setup, name="copy_shared_setup"),
    path("s/<slug:token>/wall/", events.shared_wall, name="shared_wall"),
    path("s/<slug:token>/wall/update/", events.shared_wall_update, name="shared_wall_update"),
    path("s/<slug:token>/table/", events.shared_table, name="shared_table"),
    path("events/<uuid:uuid>/podium.png", events.podium_picture, name="event_podium"),
    path("shares/", making.shares, name="shares"),
    path("shares/revoke/", making.revoke_all, name="revoke_shares"),
    path("shares/new/game/<uuid:uuid>/", making.share_game, name="share_game"),
    path("shares/new/setup/<uuid:uuid>/", making.share_setup, name="share_setup"),
    path("shares/new/ladder/<uuid:uuid>/", making.share_ladder, name="share_ladder"),
    path("shares/new/season/<uuid:uuid>/", making.share_season, name="share_season"),
    path("shares/new/event/<uuid:uuid>/", making.share_event, name="share_event"),
    path("shares/new/<slug:kind>/", making.share_figures, name="share_figures"),
    path("shares/<uuid:uuid>/", making.share_page, name="share"),
    path("shares/<uuid:uuid>/change/", making.change_share, name="change_share"),
    path("shares/<uuid:uuid>/unfreeze/", making.unfreeze, name="unfreeze_share"),
    path("shares/<uuid:uuid>/revoke/", making.revoke, name="revoke_share"),
]
