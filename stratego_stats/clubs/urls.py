from django.urls import path

from stratego_stats.clubs.views import families, membership, sending, tables

urlpatterns = [
    path("", membership.clubs, name="clubs"),
    path("send/", sending.send_page, name="send_games"),
    path("family/", families.new_family, name="new_family"),
    path("children/<int:pk>/", families.child_page, name="child"),
    path("children/<int:pk>/password/", families.childs_password, name="childs_password"),
    path("children/<int:pk>/sharing/", families.allow_sharing, name="allow_sharing"),
    path("<uuid:uuid>/children/new/", families.new_child, name="new_child"),
    path("join/<slug:token>/", membership.join_page, name="join_club"),
    path("<uuid:uuid>/standings.csv", tables.standings_csv, name="club_standings_csv"),
    path("<uuid:uuid>/cross-table/", tables.cross_table_page, name="club_cross_table"),
    path("<uuid:uuid>/members/", membership.members, name="club_members"),
    path("<uuid:uuid>/members/<int:pk>/role/", membership.set_role, name="set_club_role"),
    path("<uuid:uuid>/members/<int:pk>/remove/", membership.remove_member, name="remove_member"),
    path("<uuid:uuid>/trust/", membership.trust, name="trust_club"),
    path("<uuid:uuid>/renew-link/", membership.renew_link, name="renew_club_link"),
    path("<uuid:uuid>/revoke-shares/", membership.revoke_shares, name="revoke_club_shares"),
    path("<uuid:uuid>/leave/", membership.leave, name="leave_club"),
    path("<uuid:uuid>/send/", sending.send_games, name="send_games_to_club"),
    path("<uuid:uuid>/send/<uuid:game>/", membership.send_game, name="send_to_club"),
]
