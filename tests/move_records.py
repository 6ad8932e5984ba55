"""Boards drawn as text, and played games written as the files that the site reads."""

from collections import Counter

from games.formats import gravon, ucc
from games.rules import RULESETS, HouseRule, Rules, Ruleset
from games.rules.board import LAKES, PIECES, SIZE, Board, Piece

RANK_OF = {letter: rank for rank, letter in ucc.LETTERS.items()}


def square(name):
    return "abcdefghij".index(name[0]) + SIZE * (int(name[1:]) - 1)


def board_with(red, blue, house_rules="", **options):
    """From each side's pieces, such as "Fa1 9a4", in the letters of the UCC logs."""
    setup = bytearray(100)
    for seat, pieces in enumerate((red, blue)):
        for piece in pieces.split():
            setup[square(piece[1:])] = PIECES.index(Piece(seat, RANK_OF[piece[0]]))
    army = dict(Counter(RANK_OF[piece[0]] for piece in red.split()))
    rules = Rules(Ruleset("test", army), frozenset(map(HouseRule, house_rules.split())))
    return Board(rules, bytes(setup), **options)


def play(board, moves):
    return [board.move(*map(square, move.split("-"))) for move in moves.split()]


def as_ucc(game):
    board = Board(Rules(RULESETS["classic"]), game.board.setup)
    lines = []
    for side, rows in zip(game.sides, (range(4), range(6, 10)), strict=True):
        lines.append(f"../agents/{side.name}/{side.name}.py {side.colour.upper()} SETUP")
        lines += ["".join(ucc.LETTERS[p.rank] for p in board.squares[10 * y :][:10]) for y in rows]
    for index, (source, target) in enumerate(game.board.pairs()):
        (y, x) = divmod(source, 10)
        (to_y, to_x) = divmod(target, 10)
        length = abs(to_x - x) + abs(to_y - y)
        (way,) = [
            w
            for w, (dx, dy) in ucc.STEPS.items()
            if (x + dx * length, y + dy * length) == (to_x, to_y)
        ]
        outcome = " ".join(ucc.outcome_words(board.move(source, target)))
        lines.append(
            f"{index // 2 + 1} {('RED', 'BLU')[index % 2]}: {x} {y} {way} {length} {outcome}"
        )
    named = (game.winner or game.sides[0]).colour.upper()
    code = {"move_limit": "DRAW_DEFAULT", "both_immobile": "DRAW"}.get(game.ending, "VICTORY")
    red, blue = ucc.survivors_worth(board)
    turn = game.moves // 2 + 1
    reason = f"Game declared a draw after {turn} turns" if code == "DRAW_DEFAULT" else "any"
    lines += [
        f"Game ends on {named}'s turn - REASON: {reason}",
        f"x {named} {code} {turn} {red} {blue}",
    ]
    return "\n".join(lines) + "\n"


def as_gravon(game):
    def name(at):
        return gravon.FILES[at % 10] + gravon.ROWS[at // 10]

    field = "".join(
        "_" if at in LAKES else gravon.LETTERS[code] for at, code in enumerate(game.board.setup)
    )
    kind = {ruleset: kind for kind, ruleset in gravon.TYPES.items()}[game.ruleset]
    ending = next((key for key, e in gravon.ENDINGS.items() if e == game.ending), "12")
    winner = game.sides.index(game.winner) + 1 if game.winner else 3
    return "\n".join(
        [
            f'<?xml version="1.0" encoding="UTF-8"?>\n<stratego><game type="{kind}">',
            f'<field content="{field}"/>',
            *(
                f'<move id="{n}" source="{name(source)}" target="{name(target)}"/>'
                for n, (source, target) in enumerate(game.board.pairs(), 1)
            ),
            *(f'<player id="{n}">{side.name}</player>' for n, side in enumerate(game.sides, 1)),
            f'<result type="{ending}" winner="{winner}"/></game></stratego>',
        ]
    )
