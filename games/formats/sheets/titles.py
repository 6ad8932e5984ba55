"""What a column's title hints at."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from games.formats.words import COLOUR_WORDS, by_word, plain, words_in
from games.rules import Colour

REASON_TITLE = "#reason"  # of the column that a download of refused rows adds
_IN_HOURS = re.compile(r"[(\[]\s*(h|hrs?|hours?|u|uur|uren|std|stunden)\b", re.I)

_PLAYER_IN_FULL = ("player", "speler", "spieler", "name", "naam")
_PLAYER = (*_PLAYER_IN_FULL, "p")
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
        "game": "jeu juego gioco partij partie partida potje wedstrijd manche match "
        "gameid matchid gamenr gameno gamenumber partijnr spielnr",
        "player": "playedby gespeelddoor gespieltvon me myname myself ik ikzelf ich moi yo "
        f"{' '.join(_MORE_PLAYERS[:3])} {_numbered(_MORE_PLAYERS, FIRST_MARKS)}",
        "opponent": "opp rival adversary enemy foe vijand tegenspeler adversaire contre oponente "
        f"adversario contra avversario {_numbered(_MORE_PLAYERS, SECOND_MARKS)}",
        "red": "rouge rojo rosso",
        "blue": "bleu azul blu",
        "colour": "couleur colore",
        "winner": "siegerin gewinnerin winnares winnername winningplayer champion wiewon "
        "werhatgewonnen gagnant gagnante vainqueur ganador ganadora vencedor vincitore",
        "loser": "verliererin losername losingplayer lostby wholost defeated beaten "
        "verlorendoor besiegt perdant perdante perdedor perdedora vencido perdente",
        "result": "resultado risultato",
        "player_army": "playerarmy",
        "opponent_army": "opponentarmy",
        "player_setup": "playersetup mysetup mijnopstelling",
        "opponent_setup": "opponentsetup theirsetup opstellingtegenstander",
        "edition": "edition",
        "event": "tournament tournamentname tourney toernooi toernooinaam naamtoernooi tournooi "
        "turnier tournoi torneo event eventname evenement veranstaltung championship "
        "kampioenschap competition competitie",
        "round": "round roundno roundnr roundnumber rd rnd ronde rondenr rondenummer speelronde "
        "runde ronda",
        "moves": "coups",
        "minutes": "duree duracion",
        "place": "lieu lugar",
        "notes": "remarque remarques notas",
    }
)
EVENT_ROLES = ("event", "round")
PREFERENCE = {word: number for number, word in enumerate(TITLES)}

# Titles of columns with names in which those of a third person are usual.
BYSTANDERS = re.compile(
    r"referee|arbiter|judge|scheids|schieds|arbitre|by$|door$|von$|"
    r"witness|getuige|zeuge|scorer|teller"
)
# A host is the first player in some sheets, and in others only lends the table.
HOSTS = {"host", "gastheer", "gastgeber"}
# Beside an opponent's column, these are the other player's.
FIRST_PLAYERS = {"name", "naam", "nom", "nombre", "kid", "child", "member", "lid", "mitglied"}
FIRST_PLAYERS |= {"challenger", "uitdager", "herausforderer", "retador"}
# Titles of columns that repeat one of the two players, who need not be the winner.
NOT_WINNERS = re.compile(r"start|beg[aio]n|first|eerst|erste|anfang|resign|opge|opgave|aufg")
# Titles of numbers that count many games, and are nobody's name.
_COUNTS = (
    "games played total totals points rank position rating elo round table partijen gespeeld "
    "totaal ronde tafel spiele partien gespielt gesamt runde tisch parties partidas"
)
# Titles that show the language of a sheet's letters, such as G and V.
GERMAN = re.compile(r"ergebnis|gegner|spieler")
ROMANCE = re.compile(
    r"résultat|resultado|risultato|adversa|avversario|oponente|joueur|jugador|contr[ea]\b|fecha"
)

MINE = {"my", "our", "own", "me", "i", "we", "us", "mine", "mijn", "eigen", "onze", "ik", "wij"}
MINE |= {"mein", "meine", "eigene", "ich", "wir", "moi", "mon", "jai", "mi", "yo", "for", "voor"}
MINE |= {"mes", "mis", "pour", "afavor", "scored", "you", "your", "je", "jij", "jouw", "deine"}
THEIRS = {"opponent", "opponents", "opp", "their", "theirs", "them", "they", "his", "her", "other"}
THEIRS |= {"against", "tegen", "tegenstander", "hun", "zij", "ander", "gegner", "gegners", "gegen"}
THEIRS |= {"he", "him", "she", "hij", "er", "sie"}
THEIRS |= {"enemy", "conceded", "zijn", "haar", "sein", "seine", "ihre", "lui", "son", "ses", "su"}
THEIRS |= {"sus", "adversaire", "adverse", "adverses", "contre", "rival", "oponente", "encontra"}


class Measure(StrEnum):
    """What a column says of one player."""

    SCORE = auto()
    RESULT = auto()
    WON = auto()
    LOST = auto()
    DRAWN = auto()


_MEASURES = by_word(
    {
        Measure.SCORE: "score scores points pts pnt ptn pkt punten punkte puntos punti goals tore",
        Measure.RESULT: "result outcome uitslag resultaat ergebnis resultat resultado",
        Measure.WON: "won win wins winner victory victories w gewonnen winst wint overwinningen "
        "sieg siege gewinnt gagne gagnees victoire victoires gane ganaste gano ganado ganadas "
        "victorias",
        Measure.LOST: "lost lose loss losses loser defeat defeats l verloren verlies nederlagen "
        "niederlage niederlagen perdu perdues defaite defaites perdi perdio perdido perdidas "
        "derrotas",
        Measure.DRAWN: "draw draws drawn tie ties tied d remise remises gelijk gelijkspel remis "
        "onbeslist stalemate unentschieden patt nul nuls nulle egalite empate empates tablas",
    }
)
_LONGEST_FIRST = sorted((word for word in _MEASURES if len(word) > 1), key=len, reverse=True)
# "Winner's score" is a score.
_SCORES_FIRST = sorted(_LONGEST_FIRST, key=lambda word: _MEASURES[word] is not Measure.SCORE)
# Words that add nothing to a title, as in "Was the game a draw?".
_ASIDES = {"did", "is", "was", "it", "the", "s", "het", "heb", "heeft", "war", "es", "habe", "hat"}
_ASIDES |= {"who", "wie", "wer", "qui", "quien", "ha", "hab", "hast"}
_ASIDES |= {"game", "match", "spel", "partij", "spiel", "partie", "partida"}
_ANSWERS = re.compile(r"\(?\b(yes|ja|oui|s[ií]|[yjos1x]) ?/ ?(no|nee|nein|non|[n0])\b\)?", re.I)
_OFFER = re.compile(r"offer|aanb|aangeb|angeb|propos|ofrec", re.I)
_COLOUR_FORMS = COLOUR_WORDS | by_word(
    {
        Colour.RED: "reds rode roter rote rouges roja rojos rojas",
        Colour.BLUE: "blues blauwe blauer blaue bleus bleue azules",
    }
)
_LINKS = re.compile(r"^(of|for|van|voor|von|fur|del|de|du)(?=.)|^(is|by|for|voor|fur)$")


class Measured(NamedTuple):
    measure: Measure
    owner: str  # the rest of the title: "red" in "Red won?", and empty in "Score"


def word_of(title: str) -> str:
    if title in ("#", "N°", "Nº"):
        return "id"
    return "" if title == REASON_TITLE or _IN_HOURS.search(title) else plain(title)


def measured(title: str) -> Measured | None:
    words = [word for word in words_in(_ANSWERS.sub("", title)) if word not in _ASIDES]
    text = "".join(words)
    if text in _MEASURES:
        return Measured(_MEASURES[text], "")
    if title.endswith(".") and len(text) > 2:  # Unentsch.
        in_full = [word for word in _SCORES_FIRST if word.startswith(text)]
        if in_full:
            return Measured(_MEASURES[in_full[0]], "")
    # Whole words go first, or "Score speler 2" would be the "scores" of "peler 2".
    whole_words = [word for word in _SCORES_FIRST if word in words]
    for word in (*whole_words, *_SCORES_FIRST):
        if text.endswith(word):
            rest = text.removesuffix(word)
        elif text.startswith(word):
            rest = text.removeprefix(word)
        else:
            continue
        return Measured(_MEASURES[word], _LINKS.sub("", rest))
    return None


def measures_named_in(title: str) -> set[Measure]:
    """By whole words, so that Baldwin does not win."""
    return {_MEASURES[word] for word in words_in(title) if len(word) > 1 and word in _MEASURES}


def asks_for_a_draw(title: str) -> bool:
    """As "Ended in a draw?" does, and "Draw offered" does not."""
    return measures_named_in(title) == {Measure.DRAWN} and not _OFFER.search(title)


def colour_in(title: str) -> Colour | None:
    """Blue, for "Blue army", "Blauwe speler" and "Les bleus"."""
    colours = {_COLOUR_FORMS[word] for word in words_in(title) if word in _COLOUR_FORMS}
    return colours.pop() if len(colours) == 1 else None


def name_in(title: str) -> str:
    """Ada, for "Ada", "Score Ada", "Ada's points" and "Ada won?"."""
    words = [word for word in title.split() if not measures_named_in(word)]
    if not words or len(words) == len(title.split()):
        return title
    name = " ".join(words).strip("()")
    if plain(name) in MINE:
        return "me"
    return re.sub(r"^(of|for|van|von|de) |['’]s$", "", name)


def without_player(word: str) -> str:
    """Home, for "Home player" and "Name home"."""
    players = "|".join((*_PLAYER_IN_FULL, *_MORE_PLAYERS))
    return re.sub(f"^({players})|({players})$", "", word)


def mark_of(text: str) -> int | None:
    """0 for "player1" and "a", 1 for "speler2" and "b"."""
    mark = re.sub(f"^({'|'.join((*_PLAYER, *_MORE_PLAYERS))})", "", text)
    if mark in FIRST_MARKS:
        return 0
    return 1 if mark in SECOND_MARKS else None


def seats_by_word(first_title: str, second_title: str) -> dict[str, int]:
    """How a cell can point at one of two players' columns: Home, H, Player A or A.

    0 is the first column and 1 the second.
    """
    first = _short_forms(first_title)
    second = _short_forms(second_title)
    return dict.fromkeys(first - second, 0) | dict.fromkeys(second - first, 1)


def _short_forms(title: str) -> set[str]:
    word = plain(title)
    if not word:
        return set()
    mark = mark_of(word)
    if mark is None:
        return {word, word[0]}
    return {word, f"p{mark + 1}", "ab"[mark]}


def is_a_count(title: str) -> bool:
    """Of games won, drawn or lost. A single letter may just as well be someone's initial."""
    word = plain(title)
    return len(word) > 1 and _MEASURES.get(word) in (Measure.WON, Measure.LOST, Measure.DRAWN)


def may_be_a_name(title: str) -> bool:
    word = word_of(title)
    is_known = word in TITLES or word in THEIRS or word in _COUNTS.split()
    is_measure = len(word) > 1 and word in _MEASURES
    if not word or word.isdecimal() or is_known or is_measure:
        return False
    is_of_losses = measures_named_in(title) & {Measure.LOST, Measure.DRAWN}
    said = measured(title)
    is_the_opponents = said is not None and said.owner in THEIRS
    return not (is_of_losses or is_the_opponents)
