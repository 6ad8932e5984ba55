from django.urls import path

from games.views import armies, choosing_setup, deleting, files, photos, reading, writing

urlpatterns = [
    path("", reading.game_list, name="games"),
    path("new/", writing.new_game, name="new_game"),
    path("new/cards/", writing.new_party, name="new_party"),
    path("track/", writing.track_game, name="track_game"),
    path("check/", writing.check_game, name="check_game"),
    path("export.<slug:kind>", files.export_games, name="export"),
    path("files/", files.files_page, name="files"),
    path("files/<uuid:uuid>/", files.import_page, name="import"),
    path("files/<uuid:uuid>/read/", files.read_again, name="read_import"),
    path("files/<uuid:uuid>/confirm/", files.confirm_import, name="confirm_import"),
    path("files/<uuid:uuid>/discard/", files.discard_import, name="discard_import"),
    path("files/<uuid:uuid>/undo/", files.undo_import, name="undo_import"),
    path("files/<uuid:uuid>/<int:file>/refused.csv", files.refused_rows, name="refused_rows"),
    path("armies/", armies.army_list, name="armies"),
    path("armies/new/", armies.new_army, name="new_army"),
    path("armies/restore/", armies.restore_army, name="restore_army"),
    path("armies/<uuid:uuid>/", armies.edit_army, name="edit_army"),
    path("armies/<uuid:uuid>/delete/", armies.delete_army, name="delete_army"),
    path("bin/", deleting.bin_page, name="bin"),
    path("bin/empty/", deleting.empty_bin, name="empty_bin"),
    path("<uuid:uuid>/edit/", writing.edit_game, name="edit_game"),
    path("<uuid:uuid>/delete/", deleting.delete_game, name="delete_game"),
    path("<uuid:uuid>/restore/", deleting.restore_game, name="restore_game"),
    path("<uuid:uuid>/my-setup/", choosing_setup.choose_setup, name="choose_setup"),
    path("<uuid:uuid>/photos/", photos.add_photos, name="add_photos"),
    path("photos/<uuid:uuid>/", photos.photo_page, name="photo"),
    path("photos/<uuid:uuid>/<slug:size>.jpg", photos.photo_file, name="photo_file"),
    path("photos/<uuid:uuid>/remove/", photos.remove_photo, name="remove_photo"),
]
