"""What a column's title hints at."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from games.formats.words import by_word, flat, plain

REASON_TITLE = "#reason"  # of the column that a download of refused rows adds
_IN_HOURS = re.compile(r"[(\[]\s*(h|hrs?|hours?|u|uur|uren|std|stunden)\b", re.I)

_PLAYER = ("player", "speler", "spieler", "name", "naam", "p")
_MORE_PLAYERS = ("joueur", "jugador", "giocatore", "team", "deelnemer", "teilnehmer")
FIRST_MARKS = ("1", "a", "one")
SECOND_MARKS = ("2", "b", "two")


def _numbered(words: tuple[str, ...], marks: tuple[str, ...]) -> str:
    return " ".join(word + mark for word in words for mark in marks)


# Of two columns for one thing, the earlier word here is preferred. Source keys that 0.2.0 stored
# rest on these words, so a new one goes into the next table.
RELEASED_TITLES = by_word(
    {
        "id": "id nr no number nummer",
        "date": "date datum played dateplayed playdate playedon gamedate gespeeld gespielt "
        "speeldatum spieldatum when wanneer wann day dag tag timestamp",
        "game": "game spel spiel boardgame bordspel brettspiel gamename title",
        "ruleset": "ruleset",
        "house_rules": "houserules huisregels hausregeln",
        "player": f"player speler spieler {_numbered(_PLAYER, FIRST_MARKS)}",
        "opponent": "opponent opponentname against vs versus playedagainst tegenstander tegen "
        f"gegner gegnerin gegen gegenspieler {_numbered(_PLAYER, SECOND_MARKS)}",
        "red": "red rood rot redplayer playerred spelerrood spielerrot",
        "blue": "blue blauw blau blueplayer playerblue spelerblauw spielerblau",
        "colour": "colour color mycolour mycolor side kleur mijnkleur farbe meinefarbe",
        "winner": "winner victor wonby whowon winnaar gewonnendoor gewinner sieger",
        "loser": "loser verliezer verlierer",
        "result": "result outcome wl wld wdl wlt winloss uitslag resultaat ergebnis resultat",
        "ending": "ending einde ende",
        "player_lost": "playerlost",
        "opponent_lost": "opponentlost",
        "moves": "moves zetten zuge",
        "minutes": "minutes duration durationmin mins min duur speelduur minuten dauer spieldauer",
        "place": "place location venue where locatie plaats waar ort spielort wo",
        "notes": "notes note comment comments remarks opmerking opmerkingen notitie notities "
        "bemerkung bemerkungen notiz notizen kommentar",
    }
)
TITLES = RELEASED_TITLES | by_word(
    {
        "date": "fecha data jour",
        "game": "jeu juego gioco partij partie partida potje match gameid matchid gamenr gameno "
        "gamenumber partijnr spielnr",
        "player": "me myname myself ik ikzelf ich moi yo "
        f"{' '.join(_MORE_PLAYERS[:3])} {_numbered(_MORE_PLAYERS, FIRST_MARKS)}",
        "opponent": "opp rival adversary enemy foe vijand tegenspeler adversaire contre oponente "
        f"adversario contra avversario {_numbered(_MORE_PLAYERS, SECOND_MARKS)}",
        "red": "rouge rojo rosso",
        "blue": "bleu azul blu",
        "colour": "couleur colore",
        "winner": "winnername winningplayer champion wiewon werhatgewonnen gagnant vainqueur "
        "ganador vincitore",
        "loser": "losername losingplayer lostby wholost defeated beaten verlorendoor besiegt "
        "perdant perdedor perdente",
        "result": "resultado risultato",
        "moves": "coups",
        "minutes": "duree duracion",
        "place": "lieu lugar",
        "notes": "remarque remarques notas",
    }
)
PREFERENCE = {word: number for number, word in enumerate(TITLES)}

# Titles of columns with names in which those of a third person are usual.
BYSTANDERS = re.compile(
    r"referee|arbiter|judge|scheids|schieds|arbitre|host|gastheer|gastgeber|by$|door$|von$|"
    r"witness|getuige|zeuge|scorer|teller"
)
# Titles of numbers that count many games, and are nobody's name.
_COUNTS = (
    "games played total totals points rank position rating elo round table partijen gespeeld "
    "totaal ronde tafel spiele partien gespielt gesamt runde tisch parties partidas"
)
ROMANCE = re.compile(r"résultat|resultado|risultato|adversa|avversario|oponente|joueur|jugador")

MINE = {"my", "our", "own", "me", "i", "we", "us", "mine", "mijn", "eigen", "onze", "ik", "wij"}
MINE |= {"mein", "meine", "eigene", "ich", "wir", "moi", "mon", "jai", "mi", "yo", "for", "voor"}
THEIRS = {"opponent", "opponents", "opp", "their", "theirs", "them", "they", "his", "her", "other"}
THEIRS |= {"against", "tegen", "tegenstander", "hun", "zij", "ander", "gegner", "gegners", "gegen"}


class Measure(StrEnum):
    """What a column says of one player."""

    SCORE = auto()
    RESULT = auto()
    WON = auto()
    LOST = auto()
    DRAWN = auto()


_MEASURES = by_word(
    {
        Measure.SCORE: "score scores points pts punten punkte puntos punti",
        Measure.RESULT: "result outcome uitslag resultaat ergebnis resultat resultado",
        Measure.WON: "won win wins winner victory victories w gewonnen winst wint overwinningen "
        "sieg siege gewinnt gagne gagnees victoire victoires ganado ganadas victorias",
        Measure.LOST: "lost lose loss losses loser defeat defeats l verloren verlies nederlagen "
        "niederlage niederlagen perdu perdues defaite defaites perdido perdidas derrotas",
        Measure.DRAWN: "draw draws drawn tie ties tied d remise remises gelijk gelijkspel remis "
        "unentschieden nul nuls nulle egalite empate empates tablas",
    }
)
_LONGEST_FIRST = sorted(_MEASURES, key=len, reverse=True)
_FILLER = re.compile(
    r"^(did|is|wasita|was|heb|heeft|habe|hat|of|for|van|voor|von|fur)(?=.)|(heb|habe)$|^(is|by)$"
)


class Measured(NamedTuple):
    measure: Measure
    owner: str  # the rest of the title: "red" in "Red won?", and empty in "Score"


def word_of(title: str) -> str:
    if title == "#":
        return "id"
    return "" if title == REASON_TITLE or _IN_HOURS.search(title) else plain(title)


def measured(title: str) -> Measured | None:
    text = flat(title)
    for word in _LONGEST_FIRST:
        if text == word:
            return Measured(_MEASURES[word], "")
        if len(word) > 1 and text.endswith(word):
            return Measured(_MEASURES[word], _FILLER.sub("", text.removesuffix(word)))
        if len(word) > 1 and text.startswith(word):
            return Measured(_MEASURES[word], _FILLER.sub("", text.removeprefix(word)))
    return None


def mark_of(text: str) -> int | None:
    """0 for "player1" and "a", 1 for "speler2" and "b"."""
    mark = re.sub(f"^({'|'.join((*_PLAYER, *_MORE_PLAYERS))})", "", text)
    if mark in FIRST_MARKS:
        return 0
    return 1 if mark in SECOND_MARKS else None


def is_a_count(title: str) -> bool:
    """Of games won, drawn or lost. A single letter may just as well be someone's initial."""
    word = plain(title)
    return len(word) > 1 and _MEASURES.get(word) in (Measure.WON, Measure.LOST, Measure.DRAWN)


def may_be_a_name(title: str) -> bool:
    word = word_of(title)
    is_known = word in TITLES or word in THEIRS or word in _COUNTS.split()
    is_measure = len(word) > 1 and word in _MEASURES
    return bool(word) and not word.isdecimal() and not is_known and not is_measure
