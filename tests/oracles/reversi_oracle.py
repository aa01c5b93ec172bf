"""The rules of Reversi and a solver, as plainly as they can be put. It shares nothing with cordon.

Run as a program, it prints solved.obf.
"""
import random

START = "-" * 27 + "OX------XO" + "-" * 27
RAYS = [[[8 * (square // 8 + dy * step) + square % 8 + dx * step for step in range(1, 8)
          if 0 <= square // 8 + dy * step < 8 and 0 <= square % 8 + dx * step < 8]
         for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy] for square in range(64)]


def other(side):
    return "O" if side == "X" else "X"


def name_of(square):
    return "abcdefgh"[square % 8] + str(square // 8 + 1)


def flips(board, side, square):
    flipped = []
    for ray in RAYS[square]:
        for length, far in enumerate(ray):
            if board[far] == side:
                flipped += ray[:length]
            if board[far] in (side, "-"):
                break
    return flipped


def moves(board, side):
    """The board after each legal move."""
    boards = {}
    for square in (square for square, letter in enumerate(board) if letter == "-"):
        if flipped := flips(board, side, square):
            after = list(board)
            for each in (square, *flipped):
                after[each] = side
            boards[square] = "".join(after)
    return boards


def final_margin(board, side):
    lead = board.count(side) - board.count(other(side))
    return lead + board.count("-") * ((lead > 0) - (lead < 0))


def solve(board, side, alpha=-64, beta=64):
    boards = list(moves(board, side).values())
    if not boards and not moves(board, other(side)):
        return final_margin(board, side)
    if board.count("-") > 5:
        boards.sort(key=lambda after: len(moves(after, other(side))))
    for after in boards or [board]:
        alpha = max(alpha, -solve(after, other(side), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def random_game(rng):
    """Each position, with the side to move and the square that it plays."""
    board, side = START, "X"
    while moves(board, side) or moves(board, side := other(side)):
        square, after = rng.choice(sorted(moves(board, side).items()))
        yield board, side, square
        board, side = after, other(side)


if __name__ == "__main__":
    for seed, empties in enumerate([9, 10, 11, 12, 12, 13, 13, 14, 14, 15, 15, 16]):
        board, side, _ = list(random_game(random.Random(seed)))[60 - empties]
        print(f"{board} {side}; {solve(board, side):+}", flush=True)
