from players.services import set_archived
from stratego_stats.sharing.models import Share
from tests.support import text_of
from tests.together import log_in_club


def test_standings_follow_the_points_and_the_season(ada, club, season):
    url = club.get_absolute_url()
    assert ada.get(f"{url}standings.csv").text.splitlines()[1:] == [
        "1,Ada,19,4,3,0,1",
        "2,'=Kid,9,2,1,1,0",
        "3,Ben,6,4,0,1,3",
    ]
    settings = {
        "name": "Kitchen",
        "points_win": 2,
        "points_draw": 1,
        "points_loss": 0,
        "season_month": 9,
    }
    assert "A win is worth most" in text_of(
        ada.post(f"{url}members/", settings | {"points_loss": 5})
    )
    ada.post(f"{url}members/", settings)
    table = "1 Ada 6 3–0–2 2 =Kid Ahead on fewer games 3 1–1–0 3 Ben 3 1–1–3"
    assert table in text_of(ada.get(f"{url}standings/"))


def test_the_ladder_cross_table_and_records(ada, club, season):
    page = text_of(ada.get(club.get_absolute_url()))
    assert page.index("=Kid") < page.index("2 Ada") < page.index("3 Ben")
    assert "Most wins in a row Ada 3 games" in page
    assert "=Kid 1–0–0 0–1–0 Ada 0–0–1 3–0–1 Ben 0–1–0 1–0–3" in text_of(
        ada.get(f"{club.get_absolute_url()}cross-table/?season=all")
    )
    assert "3 – 1" in text_of(ada.get(f"/versus/?log={club.log_id}&opponent=Ben"))


def test_the_ladder_is_shared_until_its_maker_leaves(ben, client, club, season):
    url = ben.post(f"/shares/new/ladder/{club.uuid}/")["Location"]
    link = Share.objects.get().link
    assert "The ladder of Kitchen" in text_of(client.get(link))
    assert client.get(f"{link}card.png").status_code == 200
    ben.post(f"{url}change/", {})
    page = client.get(link).text
    assert ("Ben" in page, "Kid" in page, '"/figures/' in page) == (True, False, False)
    ben.post(f"{club.get_absolute_url()}leave/")
    assert client.get(link).status_code == 404


def test_a_shared_ladder_starts_without_names_and_admins_can_revoke_it(ada, ben, client, club):
    log_in_club(ada, club, player="Kid", opponent="Gran")
    ben.post(f"/shares/new/ladder/{club.uuid}/")
    link = Share.objects.get().link
    members = f"{club.get_absolute_url()}members/"
    assert "Kid" not in text_of(client.get(link))
    assert "shared by link, by Ben" in text_of(ada.get(members))
    assert ben.post(members.replace("members", "revoke-shares")).status_code == 403
    ada.post(members.replace("members", "revoke-shares"))
    assert client.get(link).status_code == 404


def test_an_archived_player_is_in_no_table_or_record_and_games_against_them_count(ada, club):
    for result in ("loss", "loss", "win"):
        log_in_club(ada, club, opponent="Gus", result=result)
    set_archived(player=club.log.players.get(name="Gus"), is_archived=True)
    url = club.get_absolute_url()
    ladder = ada.get(url).context
    assert "Gus" not in repr([list(ladder["rungs"]), ladder["records"]])
    for path in ("standings/", "standings.csv", "cross-table/"):
        assert "Gus" not in ada.get(url + path).text
    standings = text_of(ada.get(f"{url}standings/"))
    assert "1 archived player is left out" in standings
    assert "1 Ada 8 1–0–2" in standings
