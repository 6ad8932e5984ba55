"""A sheet's columns are told by their cells. Ada is the user, and | ends a row."""

import datetime
import json
import zoneinfo

import pytest

from games.formats import Options
from games.formats.entries import SheetChoices
from games.importing.checking import check_file
from games.rules import Result
from tests.commands import run


def read(text, me="Ada", **options):
    data = text.replace("|", "\n").encode()
    return check_file("f", data, Options(me, **options), today=datetime.date(2026, 1, 1))


def told(file):
    """Each game as "Ada>Ben" or "Ada=Ben", the winner first."""
    games = []
    for game in file.games:
        first, second = sorted(game.record.sides, key=lambda side: side.result != "win")
        games.append(f"{first.name}{'=' if first.result == 'draw' else '>'}{second.name}")
    return " ".join(games + ["?"] * len(file.refused))


CASES = """
Blauw;Rood;Uitslag|Ada;Ben;1-0|Ben;Ada;½-½                           : Ada>Ben Ada=Ben
Blau,Rot,Punkte,Punkte|Ada,Ben,1,0|Ada,Ben,0,1                       : Ada>Ben Ben>Ada
Blue,Red,Score 1,Score 2|Ada,Ben,1,0                                 : Ada>Ben
Blue,Red,Score (Red),Score (Blue)|Ada,Ben,1,0                        : Ben>Ada
Player 2,Player 1,Score 1,Score 2|Ada,Ben,1,0                        : Ben>Ada
Blue,Red,Winner|Ada,Ben,1|Ada,Ben,2                                  : Ada>Ben Ben>Ada
Gegner,Punkte,Ich,Punkte|Ben,0,Ada,1|Cas,1,Ada,0                     : Ada>Ben Cas>Ada
Opponent,Me,Result|Ben,Ada,0-1|Cas,Ada,1-0                           : Ada>Ben Cas>Ada
Opponent,Me,Result|Ben,Ada,W|Cas,Ada,L                               : Ada>Ben Cas>Ada
Opponent,Them,Me|Ben,0,1|Cas,2,1                                     : Ada>Ben Cas>Ada
Tegen,Score tegenstander,Score|Ben,0,1|Cas,1,0                       : Ada>Ben Cas>Ada
Opponent,My score,Score|Ben,0,1                                      : Ben>Ada
Opponent,Colour,Red score,Blue score|Ben,blue,0,1|Ben,red,0,1        : Ada>Ben Ben>Ada
Opponent,Colour,Result|Ben,red,1-0|Ben,blue,½-½                      : Ada>Ben Ada=Ben
Home,Home goals,Away,Away goals|Ada,1,Ben,0|Ben,1,Ada,0              : Ada>Ben Ben>Ada
Wit,Zwart,Score zwart|Ada,Ben,1|Ben,Ada,0.5                          : Ben>Ada Ben=Ada
a,b,score_b|Ada,Ben,1|Ben,Cas,0                                      : Ben>Ada Ben>Cas
Uitdager,Tegenstander,Uitslag|Ada,Ben,W|Cas,Ben,V                    : Ada>Ben Ben>Cas
Who,Opponent,Winner|Cas,Ben,Cas|Dee,Ben,Ben                          : Cas>Ben Ben>Dee
Opponent,Result,Referee|Ben,W,Cas|Cas,L,Ben                          : Ada>Ben Cas>Ada
Opponent,Result,Began|Ben,W,Ben|Cas,L,Ada                            : Ada>Ben Cas>Ada
Sieger;Verlierer;Remis?|Ada;Ben;x|Ada;Ben;                           : Ada=Ben Ada>Ben
Winner,Loser,is_tie|Ada,Ben,TRUE|Ada,Ben,FALSE                       : Ada=Ben Ada>Ben
Winner,Loser,Draw|Ada,Ben,draw|Ada,Ben,                              : Ada=Ben Ada>Ben
Winner,Loser,Draw|Ada,Ben,1|Ada,Ben,0                                : Ada=Ben Ada>Ben
Winner,Loser,How|Ada,Ben,draw|Ada,Ben,flag|Ada,Ben,flag              : Ada=Ben Ada>Ben Ada>Ben
Gewonnen;Verloren|Ada;Ben|Ben;Cas                                    : Ada>Ben Ben>Cas
Player 1,Player 2,Loser|Ada,Ben,Ada|Ada,Ben,Ben                      : Ben>Ada Ada>Ben
Opponent,Lost?|Ben,yes|Ben,no                                        : Ben>Ada Ada>Ben
Opponent,Did I win?|Ben,Y|Ben,N                                      : Ada>Ben Ben>Ada
Opponent,Opponent won|Ben,yes|Ben,no                                 : Ben>Ada Ada>Ben
Tegen;Gewonnen?|Ben;Ja|Ben;Nee|Ben;remise                            : Ada>Ben Ben>Ada Ada=Ben
Opponent,Winner|Ben,yes|Ben,no                                       : Ada>Ben Ben>Ada
Opponent,Won|Ben,x|Ben,                                              : Ada>Ben Ben>Ada
Opponent,Won,Lost|Ben,1,0|Ben,0,1|Ben,x,x                            : Ada>Ben Ben>Ada ?
Red,Blue,Blue won?|Ada,Ben,yes|Ada,Ben,no                            : Ben>Ada Ada>Ben
Opponent,Result|Ben,I lost|Ben,he won                                : Ben>Ada Ben>Ada
Opponent,Result|Ben,lost to Ben|Ben,Ben lost                         : Ben>Ada Ada>Ben
Tegen,Uitslag|Ben,ik heb gewonnen|Ben,gewonnen door Ben|Ben,niet gewonnen : Ada>Ben Ben>Ada ?
Player 1,Player 2,Result|Ben,Ada,I won|Ben,Cas,I won                 : Ada>Ben ?
Adversaire,Résultat|Ben,V|Ben,D                                      : Ada>Ben Ben>Ada
Rood,Uitslag,Blauw,Uitslag|Ada,W,Ben,V|Ada,W,Ben,W                   : Ada>Ben ?
Spiel,Gegner,Ergebnis|Partie 1,Ben,S|Partie 2,Ben,N                  : Ada>Ben Ben>Ada
Spel,Tegen,Uitslag|1e partij,Ben,W|2e partij,Ben,V                   : Ada>Ben Ben>Ada
Game,Opponent,Result|G-01,Ben,W|Chess,Ben,W|G-02,Ben,L               : Ada>Ben Ben>Ada
Game,Opponent,Result|Evening 1,Ben,W|Evening 2,Ben,L                 : Ada>Ben Ben>Ada
Spieler 1,Spieler 2,Ergebnis|Ada,Freilos,1:0|Ada,Ben,1:0             : Ada>Ben
Opponent,Result|(bye),W|,bye|Ben,L                                   : Ben>Ada
Date,Ada,Ben,Cas|2024-01-01,1,0,|2024-01-01,,0,1|2024-01-01,1,1,1    : Ada>Ben Cas>Ben ?
Date,Ada,Ben|2024-01-01,W,L|2024-01-01,L,W                           : Ada>Ben Ben>Ada
Date,Me,Ben|2024-01-01,1,0|2024-01-01,0,1                            : Ada>Ben Ben>Ada
Date,Winner|2024-01-01,Ben|2024-01-01,Ada|2024-01-02,draw            : Ben>Ada Ada>Ben Ben=Ada
Game,Player,Points|1,Ada,12|1,Ben,7|2,Ben,9|2,Cas,3                  : Ada>Ben Ben>Cas
id,player,opponent,result|g1,Ben,Ada,L|g1,Ada,Ben,W|g2,Ada,Cas,L     : Ada>Ben Cas>Ada
Red,Blue,Winner|Ada,Ben,Ada|Ben,Ada,Ada                              : Ada>Ben Ada>Ben
Ada,Ben,Ada|Ben,Ada,Ada|Cas,Ada,Cas                                  : Ada>Ben Ada>Ben Cas>Ada
Ben,won,Attic|Cas,lost,Attic                                         : Ada>Ben Cas>Ada
Day,Datum,Opponent,Result|Monday,2024-01-01,Ben,W                    : Ada>Ben
Opponent,Winner,Result|Ben,Ben,resignation|Ben,Ada,flag              : Ben>Ada Ada>Ben
Player 1,Player 2,Winner|A.J.,AJ,AJ|Ben.,Ada,Ada|Ben,Ada.,Ben        : AJ>A.J. Ada>Ben Ben>Ada
Gagnant,Perdant,Match nul|Ada,Ben,oui|Ada,Ben,non                    : Ada=Ben Ada>Ben
Ganador,Perdedor,Empate|Ada,Ben,VERDADERO|Ada,Ben,FALSO              : Ada=Ben Ada>Ben
Winnaar,Verliezer,Was het remise?|Ada,Ben,ja|Ada,Ben,nee             : Ada=Ben Ada>Ben
Winner,Loser,Was it a draw?|Ada,Ben,yes|Ada,Ben,no                   : Ada=Ben Ada>Ben
Winner,Loser,Draw offered|Ada,Ben,yes|Ada,Ben,no                     : Ada>Ben Ada>Ben
Winner,Loser,Result|Ada,Ben,D|Ada,Ben,W                              : Ada=Ben Ada>Ben
Winner,Loser,Result|Ada,Ben,R|Ada,Ben,F                              : Ada>Ben Ada>Ben
Home,Away,Winner|Ada,Ben,Home|Ben,Cas,Away                           : Ada>Ben Cas>Ben
Wit,Zwart,Winnaar|Ada,Ben,1|Ben,Cas,2|Ben,Cas,X                      : Ada>Ben Cas>Ben Ben=Cas
P1,P2,Winner|Ada,Ben,1|Ada,Ben,X|Ada,Ben,X|Ada,Ben,2         : Ada>Ben Ada=Ben Ada=Ben Ben>Ada
Player 1,Player 2,Winner|Ada,Ben,Player 2|Ada,Ben,P1                 : Ben>Ada Ada>Ben
Local,Visitante,Resultado|Ada,Ben,L|Ada,Ben,V|Ada,Ben,empate         : Ada>Ben Ben>Ada Ada=Ben
Player A,Player B,Winner|Cas,Dee,A|Cas,Dee,B                         : Cas>Dee Dee>Cas
Player A,Player B,Winner|Ben,Ada,A|Ada,Ben,B                         : ? ?
Azul,Rojo,Ganador|Ada,Ben,Azul|Ada,Ben,nadie                         : Ada>Ben Ben=Ada
Opponent,Winner|Ben,me|Ben,them|Ben,nobody                           : Ada>Ben Ben>Ada Ada=Ben
Rival,Ganador|Ben,yo|Yo,Yo                                           : Ada>Ben Yo>Ada
Opponent,Result|Ben,+|Ben,0|Ben,-                                    : Ada>Ben Ada=Ben Ben>Ada
Opponent,Result|Ben,✅|Ben,🤝|Ben,❌                                  : Ada>Ben Ada=Ben Ben>Ada
Opponent,Result|Ben,W 2-1|Ben,lost 0-1|Ben,1-0 (flag)|Ben,rem.   : Ada>Ben Ben>Ada Ada>Ben Ada=Ben
Opponent,Result|Ben,beat me|Ben,lost to me|Ben,beat Ben              : Ben>Ada Ada>Ben Ada>Ben
Opponent,Won|Ben,1|Ben,0.5|Ben,0                                     : Ada>Ben Ada=Ben Ben>Ada
Rival,¿Gané?|Ben,sí|Ben,no                                           : Ada>Ben Ben>Ada
Rot,Blau,Gewonnen hat|Ada,Ben,Ben                                    : Ben>Ada
Gegner,Resultat|Ben,G|Ben,V                                          : Ada>Ben Ben>Ada
Tegenstander,Voor,Tegen|Ben,20,3|Ben,4,9                             : Ada>Ben Ben>Ada
Adversaire,Son score,Mon score|Ben,20,3|Ben,4,9                      : Ben>Ada Ada>Ben
Opponent,Ben's score,Ada's score|Ben,20,3|Ben,4,9                    : Ben>Ada Ada>Ben
Date,Score Ada,Ben's points|2024-01-01,20,3|2024-01-02,4,9           : Ada>Ben Ben>Ada
Who,How it went,First move|Ben,won,me|Cas,lost,them                  : Ada>Ben Cas>Ada
Match ID,Player,Result|M-1,Ada,W|M-1,Ben,L|M-2,Ada,L|M-2,Cas,W       : Ada>Ben Cas>Ada
Game,Winner|Ada vs Ben,Ben|Cas v. Ada,Cas                            : Ben>Ada Cas>Ada
Partij,Uitslag|Ada - Jan-Willem,1-0|Ben - Ada,1-0|Cas - vrij,1-0     : Ada>Jan-Willem Ben>Ada
Local,Visitante,Resultado|Ada,descansa,1-0|Ada,Ben,0-1               : Ben>Ada
Date,Opponent,Result|2024-01-01,Ben,W|,Wins,1|Lost,,0|Win %,,100%    : Ada>Ben
Gegner,Ich,Er|Ben,3,0|Ben,0,5|Insgesamt,3,5|Durchschnitt,1.5,2.5     : Ada>Ben Ben>Ada
Date,Ada,Ben|2024-01-01,1,0|2024-01-01,0,1|Stand,1,1                 : Ada>Ben Ben>Ada
Date,Ada,Ben,Draw|2024-01-01,1,0,0|2024-01-01,0,0,1                  : Ada>Ben Ada=Ben
Date,Ada,Ben,Draw|2024-01-01,,x,|2024-01-01,,,x                      : Ben>Ada Ada=Ben
Opponent,Result|Ben,won (3x)|Ben,won (flag)                          : Ada>Ben ?
Red,Blue,Resigned|Ada,Ben,Ada|Ben,Ada,Ada                            : ?
Red,Blue,Champ,Started|Ada,Ben,Ben,Ada|Ben,Ada,Ben,Ben               : Ben>Ada Ben>Ada
Rot,Blau,Wer hat verloren?|Ada,Ben,Ada                               : Ben>Ada
Rouge,Bleu,Qui a gagné ?|Ada,Ben,Ben                                 : Ben>Ada
Opponent,Result,Played by|Ben,W,Ada|Ben,W,Cas                        : Ada>Ben Cas>Ben
Naam,Tegenstander,Uitslag|Cas,Ben,W|Dee,Ben,V                        : Cas>Ben Ben>Dee
Host,Guest,Result|Ada,Ben,1-0|Ben,Ada,1-0                            : Ada>Ben Ben>Ada
Host,Opponent,Result|Cas,Ben,W|Ben,Cas,W                             : Ada>Ben Ada>Cas
Red,Blue,Result|Ada,-,1-0|Ada,Ben,1-0|n.v.t.,Cas,0-1                 : Ada>Ben
Rood,Blauw,Uitslag|Ada,Ben,R|Ada,Ben,0-1                             : Ada=Ben Ben>Ada
Speler 1,Speler 2,Score speler 2|Ada,Ben,0|Ada,Ben,1                 : Ada>Ben Ben>Ada
Opponent,Opponent flags,Flags|Ben,0,1|Ben,1,0                        : Ada>Ben Ben>Ada
Gewinner,Verlierer,Unentsch.|Ada,Ben,ja|Ada,Ben,                     : Ada=Ben Ada>Ben
Fecha,Puntos de Ada,Puntos de Ben|2024-01-01,3,9                     : Ben>Ada
Thuisspeler,Uitspeler,Punten uit,Punten thuis|Ada,Ben,0,2            : Ada>Ben
Winnaar,Verliezer,Remise (ja/nee)|Ada,Ben,ja|Ada,Ben,nee             : Ada=Ben Ada>Ben
Who did you play?,Did you win? (Y/N)|Ben,Y|Cas,N                     : Ada>Ben Cas>Ada
Blauer Spieler,Roter Spieler,Punkte Rot,Punkte Blau|Ada,Ben,0,1      : Ada>Ben
Blue army,Red army,Winner|Ada,Ben,Blue|Ada,Ben,Red                   : Ada>Ben Ben>Ada
North,South,Winner|Ada,Ben,Blue|Ada,Ben,Red                          : ?
Winner,Loser,Ended in a draw|Ada,Ben,yes|Ada,Ben,no                  : Ada=Ben Ada>Ben
N°,Joueur,Adversaire,Résultat|1,Ada,Ben,V|1,Ben,Ada,D                : Ada>Ben
Fecha,Enemigo,Mis puntos,Puntos del rival|2024-01-01,Ben,9,3         : Ada>Ben
Date,My score,Ben's score|2024-01-01,9,3                             : Ada>Ben
Rot,Blau,Sieg für|Ada,Ben,Ben                                        : Ben>Ada
March 9,Ben,W|March 10,Cas,L                                         : Ada>Ben Cas>Ada
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_who_beat_whom(case):
    sheet, games = case.rsplit(" : ", 1)
    assert told(read(sheet.strip())) == games


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Datum;Gewonnen;Verloren|2024-01-01;3;1|2024-01-02;0;2", "counts (Gewonnen, Verloren)"),
        ("Datum,Siege,Niederlagen|2024-01-01,1,0|2024-01-02,0,1", "counts (Siege, Niederlagen)"),
        ("Opponent,Wins,Draws,Losses|Ben,1,0,1|Cas,1,0,0", "sheet of counts"),
        ("Date,Ada wins,Ben wins|2024-01-01,3,1|2024-01-02,0,2", "counts (Ada wins, Ben wins)"),
        ("Player,Played,W,L,Points|Ada,3,2,1,2|Ben,3,1,2,1", "sheet of counts"),
        (",Ada,Ben,Cas|Ada,-,1,0|Ben,0,-,1|Cas,1,0,-", "cross table"),
        ("Our club|Nr,Naam,1,2,3,Totaal|1,Ada,x,1,0,1|2,Ben,0,x,1,1|3,Cas,1,0,x,1", "cross table"),
        ("Date,Ada,Ben|2024-01-01,1,0|2024-01-02,2,0|2024-01-03,2,1", "running totals"),
        ("2024-01-01,Ada,Ben|2024-01-02,Ben,Cas", "do not show both who played and who won"),
    ],
)
def test_what_is_no_list_of_games_is_refused_by_name(sheet, words):
    file = read(sheet)
    assert (file.readable, words in file.refused[0].reasons[0]) == (False, True)


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        (
            "Gegner,Farbe,Ergebnis|Ben,B,0:1",
            {"own-score-first": "Ben>Ada", "red-score-first": "Ada>Ben"},
        ),
        (
            "Rood,Blauw,Winnaar|Ada,Ben,0",
            {"zero-is-first": "Ada>Ben", "zero-is-second": "Ben>Ada", "zero-is-draw": "Ada=Ben"},
        ),
        (
            "Player 1,Player 2,Result|Ada,Ben,2|Ada,Ben,1",
            {"number-of-winner": "Ben>Ada Ada>Ben", "two-points-a-win": "Ada>Ben Ada=Ben"},
        ),
        (
            "Speler,Tegen,Uitslag|Ben,Ada,V|Ada,Ben,W",
            {"each-game-twice": "Ada>Ben", "each-row-a-game": "Ada>Ben Ada>Ben"},
        ),
    ],
)
def test_two_readings_with_other_results_are_asked_about(sheet, answers):
    asked = read(sheet)
    assert (asked.awaits_an_answer, asked.games) == (True, [])
    assert all(f"--reading {answer}" in asked.refused[0].reasons[0] for answer in answers)
    assert {a: told(read(sheet, readings=frozenset([a]))) for a in answers} == answers


def test_an_assumed_reading_is_said_and_can_be_changed():
    sheet = "Red,Blue,Result|Ben,Ada,W|Ada,Cas,W"
    assumed = read(sheet)
    assert (told(assumed), assumed.awaits_an_answer) == ("Ben>Ada Ada>Cas", False)
    assert "Whose result is under “Result”? Taken to be" in assumed.remarks[0]
    assert told(read(sheet, readings=frozenset(["my-result"]))) == "Ada>Ben Ada>Cas"


@pytest.mark.parametrize(
    "sheet", ["Winner,Loser,Score|Ada,Ben,1-1", "Winner,Winner score,Loser,Loser score|Ada,1,Ben,1"]
)
def test_equal_scores_beside_a_winner_are_pointed_out_and_can_be_made_draws(sheet):
    assumed = read(sheet)
    assert told(assumed) == "Ada>Ben"
    assert "Row 2 has a winner, but equal scores" in assumed.remarks[-1]
    assert told(read(sheet, readings=frozenset(["equal-is-draw"]))) == "Ada=Ben"


def test_letters_of_several_languages_in_one_column_are_spelled_out():
    (remark,) = read("Opponent,Result|Ben,W|Ben,L|Ben,N|Ben,U").remarks
    assert "W is taken for a win, U for a draw and L/N for a loss" in remark
    assert read("Opponent,Result|Ben,W|Ben,L|Ben,D").remarks == []


@pytest.mark.parametrize(
    "written",
    [
        "za 16 maart 2024",
        "Sa., 16.03.2024",
        "Samstag, den 16. März 2024",
        "sam. 16 mars 2024",
        "le 16 mars 2024 19h30",
        "sábado, 16 de marzo de 2024",
        "16th of March 2024",
        "16-3-2024 19.30 uur",
    ],
)
def test_a_date_is_read_as_people_write_it_and_its_game_keeps_the_key_it_had_undated(written):
    (game,) = read(f"Datum;Opponent;Result|{written};Ben;W").games
    (undated,) = read("Opponent,Result|Ben,W").games
    assert game.record.date == datetime.date(2024, 3, 16)
    assert game.other_keys == [undated.source_key]


def test_a_gap_among_several_players_is_pointed_out():
    (remark,) = read("Player,Opponent,Result|Cas,Ben,W|,Dee,L").remarks
    assert remark == "An empty cell under “Player” is taken to be you."


def test_mar_is_a_month_or_a_spanish_tuesday():
    games = read("Date;Opponent;Result|Mar 5 2024;Ben;W|mar 2 abril 2024;Ben;W").games
    assert [str(game.record.date) for game in games] == ["2024-03-05", "2024-04-02"]


def test_an_unknown_word_is_listed_and_can_be_given_a_meaning():
    sheet = "Opponent,Result|Ben,yay|Ben,W"
    assert (told(read(sheet)), read(sheet).outline.unknown_results) == ("Ada>Ben ?", ["yay"])
    assert told(read(sheet, results={"YAY": Result.LOSS})) == "Ben>Ada Ada>Ben"


def test_choices_hold_for_another_sheet_of_that_shape_and_no_other():
    shape = read("Who,How|Ben,yay").outline.shape
    remembered = {shape: SheetChoices({0: "opponent", 1: "result"}, results={"yay": Result.WIN})}
    assert told(read("who;how|Cas;yay", remembered=remembered)) == "Ada>Cas"
    assert told(read("Who,Why|Cas,yay", remembered=remembered)) == "?"


@pytest.mark.parametrize(
    ("sheet", "games"),
    [
        ("Tegen,Winnaar|Pap,Tom|Pap,Pap|Pap,remise", "Tom>Pap Pap>Tom Tom=Pap"),
        ("Opponent,Winner|Ben,Tom|Ben,Cas", "? ?"),
        ("Opponent,Winner|Ben,them", "Ben>tom77"),
        ("Opponent,Winner|Ben,me|Ben,Tom", "tom77>Ben ?"),
        ("Opponent,Winner|Benjamin,Benjamni|Benjamin,Benjamin", "Benjamin>tom77 ?"),
    ],
)
def test_the_one_winner_who_is_never_the_opponent_is_the_user(sheet, games):
    file = read(sheet, me="tom77", is_me_said=False)
    assert told(file) == games
    assert all(game.record.sides[0].me for game in file.games)


def test_details_are_found_under_any_title():
    sheet = "Art,,Gegner,Ergebnis,x|Klassisch,9.3.2024,Ben,S,B|Stratego Barrage,19.3.2024,Ben,S,R"
    found = [
        (g.record.ruleset, g.record.date.day, g.record.sides[0].colour) for g in read(sheet).games
    ]
    assert found == [("classic", 9, "blue"), ("barrage", 19, "red")]


def test_a_column_of_results_or_names_that_is_left_out_is_named():
    remarks = read("Opponent,Winner,,Rematch|Ben,Ben,W,Cas").remarks
    assert [("“C”" in remarks[0]), ("“Rematch”" in remarks[1])] == [True, True]


@pytest.mark.parametrize(
    ("stamp", "day"),
    [
        ("2024-03-09T23:30:00Z", 10),
        ("2024-03-10 00:30+13:00", 9),
        ("2024/03/09 11:30 PM GMT-8", 10),
        ("2024-03-09 23:30", 9),
    ],
)
def test_a_time_stamp_with_a_zone_gives_the_users_own_day(stamp, day):
    zone = zoneinfo.ZoneInfo("Europe/Amsterdam")
    (game,) = read(f"Date,Opponent,Result|{stamp},Ben,W", zone=zone).games
    assert game.record.date == datetime.date(2024, 3, day)


def test_a_game_with_newly_read_details_is_known_by_the_key_that_it_had_without_them():
    now = read(",Opponent,Result,Side|2024-01-01,Ben,W,R|2024-01-02,Ben,W,B").games
    before = read("Opponent,Result|Ben,W|Ben,W").games
    assert [game.other_keys for game in now] == [[game.source_key] for game in before]


def test_the_commands_take_the_users_word_for_columns_readings_and_results(tmp_path):
    (path := tmp_path / "games.csv").write_text("Who,Side,How\nBen,blue,0-1\nCas,red,yay\n")
    flags = ["--column", "c=result", "--reading", "red-score-first", "--result", "yay=loss"]
    status, output = run("check_games", path, "--json", "--me", "Ada", *flags)
    results = [game["sides"][0]["result"] for game in json.loads(output)["games"]]
    assert (status, results) == (0, ["win", "loss"])
    assert run("check_games", path, *flags[:2])[0] == 2


def test_ones_and_twos_under_the_players_names_are_asked_about():
    sheet = "Date,Ada,Ben|2024-03-19,1,2|2024-03-20,1,2|2024-03-21,2,1"
    assert told(read(sheet)) == "?"
    assert told(read(sheet, readings=frozenset(["first-wins"]))) == "Ada>Ben Ada>Ben Ben>Ada"
    assert told(read(sheet, readings=frozenset(["higher-wins"]))) == "Ben>Ada Ben>Ada Ada>Ben"
