"""Writing a history as people keep it at home: in every layout, language and column order."""

import csv
import datetime
import io
from typing import NamedTuple

ME = "Ada"
PEOPLE = ["Ben", "Cas", "Zoë", "Oma Riet", "Дарья"]


class Played(NamedTuple):
    date: datetime.date
    first: str
    second: str
    score: float  # the first's

    @property
    def winner(self):
        return {1: self.first, 0: self.second}.get(self.score)

    @property
    def swapped(self):
        return Played(self.date, self.second, self.first, 1 - self.score)


LANGUAGES = {
    "en": "Date|Player 1|Player 2|Opponent|Winner|Loser|Result|Score|Red|Blue|Won?|Draw|Game|"
    "My score|Their score|Player|win draw loss|W D L|yes no",
    "nl": "Datum|Speler A|Speler B|Tegenstander|Winnaar|Verliezer|Uitslag|Punten|Rood|Blauw|"
    "Gewonnen|Remise|Partij|Mijn punten|Punten tegenstander|Speler|"
    "winst gelijk verlies|W R V|ja nee",
    "de": "Datum|Spieler 1|Spieler 2|Gegner|Sieger|Verlierer|Ergebnis|Punkte|Rot|Blau|Gewonnen?|"
    "Unentschieden|Spiel|Meine Punkte|Gegnerpunkte|Spieler|Sieg Remis Niederlage|S U N|ja nein",
    "fr": "Date|Joueur 1|Joueur 2|Adversaire|Gagnant|Perdant|Résultat|Points|Rouge|Bleu|Gagné ?|"
    "Nul|Partie|Mon score|Score adversaire|Joueur|victoire nul défaite|V N D|oui non",
}
_NAMES = (
    "date one two opponent winner loser result score red blue won draw game my_score their_score "
    "player words letters yes_no"
)
Words = NamedTuple("Words", [(name, str) for name in _NAMES.split()])


def word(game, words):
    return words.split()[int(2 - 2 * game.score)]


def points(score):
    return {1: "1", 0.5: "½", 0: "0"}[score]


def pair(game):
    return f"{points(game.score)}-{points(1 - game.score)}"


def winner(game, w):
    return game.winner or w.words.split()[1]


def tick(is_so, w):
    return w.yes_no.split()[0 if is_so else 1]


def winner_first(game):
    return game.swapped if game.score == 0 else game


# Each gives a game's columns in groups. A group's own order means something, and the groups' not.
BETWEEN_ANY_TWO = {
    "names and winner": lambda g, w: [
        [(w.one, g.first)],
        [(w.two, g.second)],
        [(w.winner, winner(g, w))],
    ],
    "colours and winner": lambda g, w: [
        [(w.red, g.first)],
        [(w.blue, g.second)],
        [(w.winner, winner(g, w))],
    ],
    "winner and loser": lambda g, w: [
        [(w.winner, winner_first(g).first)],
        [(w.loser, winner_first(g).second)],
        [(w.draw, tick(g.score == 0.5, w))],
    ],
    "one score cell": lambda g, w: [[(w.one, g.first), (w.two, g.second)], [(w.result, pair(g))]],
    "blue first": lambda g, w: [[(w.blue, g.first), (w.red, g.second)], [(w.result, pair(g))]],
    "other titles": lambda g, w: [[("North", g.first), ("South", g.second)], [("??", pair(g))]],
    "no titles but a winner": lambda g, w: [[("X", g.first), ("Y", g.second), ("Z", winner(g, w))]],
    "scores beside names": lambda g, w: [
        [(w.one, g.first), (w.score, points(g.score))],
        [(w.two, g.second), (w.score, points(1 - g.score))],
    ],
    "titled scores": lambda g, w: [
        [(w.red, g.first)],
        [(w.blue, g.second)],
        [(f"{w.score} {w.red}", g.score)],
        [(f"{w.blue} {w.score}", 1 - g.score)],
    ],
    "a result each": lambda g, w: [
        [(w.one, g.first)],
        [(w.two, g.second)],
        [(f"{w.one} {w.result}", word(g, w.words))],
        [(f"{w.result} {w.two}", word(g.swapped, w.words))],
    ],
    "the second's score": lambda g, w: [
        [(w.one, g.first)],
        [(w.two, g.second)],
        [(f"{w.score} {w.two}", 1 - g.score)],
    ],
    "player and opponent": lambda g, w: [
        [(w.player, g.first)],
        [(w.opponent, g.second)],
        [(w.result, word(g, w.letters))],
    ],
}
FROM_MY_SIDE = {
    "letters": lambda g, w: [[(w.opponent, g.second)], [(w.result, word(g, w.letters))]],
    "words": lambda g, w: [[(w.opponent, g.second)], [(w.result, word(g, w.words))]],
    "my winner": lambda g, w: [[(w.opponent, g.second)], [(w.winner, winner(g, w))]],
    "ticks": lambda g, w: [
        [(w.opponent, g.second)],
        [(w.won, tick(g.score == 1, w))],
        [(w.draw, tick(g.score == 0.5, w))],
    ],
    "two scores": lambda g, w: [
        [(w.opponent, g.second)],
        [(w.my_score, g.score)],
        [(w.their_score, 1 - g.score)],
    ],
    "a plain score beside theirs": lambda g, w: [
        [(w.opponent, g.second)],
        [(w.score, g.score)],
        [(w.their_score, 1 - g.score)],
    ],
}
AGAINST_ONE = {
    "names as titles": lambda g, w: [
        [(g.first, points(g.score))],
        [(g.second, points(1 - g.score))],
    ],
}
A_ROW_EACH = {
    "from each side": BETWEEN_ANY_TWO["player and opponent"],
    "each alone": lambda g, w: [[(w.player, g.first)], [(w.result, word(g, w.words))]],
}
LAYOUTS = BETWEEN_ANY_TWO | FROM_MY_SIDE | AGAINST_ONE | A_ROW_EACH
# Without titles, these still say who won.
NEED_NO_TITLES = ("one score cell", "no titles but a winner", "words", "my winner")


def history(layout, chance):
    games = []
    for number in range(chance.randint(2, 12)):
        if layout in AGAINST_ONE:
            players = [ME, "Ben"]
        elif layout in FROM_MY_SIDE:
            players = [ME, chance.choice(PEOPLE)]
        else:
            players = chance.sample([ME, *PEOPLE[: chance.randint(1, 5)]], 2)
        date = datetime.date(2024, 3, 13) + datetime.timedelta(number // 2)
        games.append(Played(date, *players, chance.choice([1, 1, 0, 0, 0.5])))
    return games


def write(games, layout, language, chance):
    w = Words(*LANGUAGES[language].split("|"))
    has_titles = layout not in NEED_NO_TITLES or chance.random() < 0.6
    is_numbered = layout in A_ROW_EACH or chance.random() < 0.3
    has_notes = has_titles and chance.random() < 0.3
    date_title = chance.choice([w.date, w.date, "", "Played at"])
    date_format = chance.choice(["%Y-%m-%d", "%d-%m-%Y", "%m/%d/%Y", "%d %B %Y"])
    rows = []
    for number, game in enumerate(games, 1):
        for seen in (game, game.swapped) if layout in A_ROW_EACH else (game,):
            groups = [[(date_title, game.date.strftime(date_format))], *LAYOUTS[layout](seen, w)]
            if is_numbered:
                groups.append([(w.game, number if layout in A_ROW_EACH else f"{w.game} {number}")])
            if has_notes:
                groups.append([("Weather", chance.choice(["sunny", "rain", "cold and wet", ""]))])
            rows.append(groups)
    order = chance.sample(range(len(rows[0])), len(rows[0]))
    cells = [[cell for index in order for cell in groups[index]] for groups in rows]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=chance.choice(",;\t"))
    writer.writerows([["Our games"], []] if chance.random() < 0.2 else [])
    writer.writerows([[title for title, _ in cells[0]]] if has_titles else [])
    writer.writerows([value for _, value in row] for row in cells)
    return file.getvalue()
