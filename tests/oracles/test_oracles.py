"""Both games against oracles that are written the plain way."""
import copy
import random
import re
from pathlib import Path

import dots_oracle
import pytest
import reversi_oracle
from conftest import CORDON, cordon


def result(margin):
    return f"{'B' if margin > 0 else 'W'}+{abs(margin)}" if margin else "0"


def points_in(names):
    return [tuple(map(int, name.split("-"))) for name in names]


def play_polish(engine, field, colour, point, rng):
    move = "{}-{}".format(*point)
    rows = engine(f"cordon-chains {colour} {move}").splitlines()
    field.dots[point] = colour
    assert len(rows) == len(list(field.walled_regions(colour)))
    if rows and rng.random() < 0.4:
        chain = rng.choice(rows).split()[-1]
        field.close(colour, points_in(chain.split(",")))
        move += "/" + chain
    engine(f"play {colour} {move}")


@pytest.mark.parametrize("rules", ["russian", "polish"])
def test_dots_score_and_free_points_after_every_move(start, rules):
    engine, bases = start("--game", "dots", "--rules", rules), 0
    for seed in range(42):
        rng, largest = random.Random(seed), 9 if seed < 40 else 15
        width, height, colour = rng.randint(5, largest), rng.randint(largest - 4, largest), "b"
        field = dots_oracle.Field(width, height)
        engine(f"boardsize {width}:{height}")
        while free := sorted(field.free()):
            point = rng.choice(free)
            # A chequered field has many chains.
            colour = "bw"[sum(point) % 2] if seed % 2 and rng.random() < 0.8 else colour
            if rules == "polish":
                play_polish(engine, field, colour, point, rng)
            elif rng.random() < 0.01:
                field.ground(colour)
                engine(f"play {colour} ground")
                assert engine("final_score") == result(field.margin()), seed
                break
            else:
                field.play(colour, point)
                engine("play {} {}-{}".format(colour, *point))
            colour = dots_oracle.other(colour)
            if field.free() and rng.random() < 0.05:
                engine("play w {}-{}".format(*min(field.free())))
                engine("undo")
            margin = field.polish_margin(colour) if rules == "polish" else field.margin()
            assert engine("final_score") == result(margin), seed
            assert set(points_in(engine("cordon-legal b").split())) == field.free(), seed
        bases += len(field.bases)
    assert bases > 100


def test_reversi_moves_and_results(start):
    engine = start()
    for seed in range(20):
        engine("clear_board")
        for board, side, square in reversi_oracle.random_game(random.Random(seed)):
            colour, moves = "bw"[side == "O"], reversi_oracle.moves(board, side)
            assert engine(f"cordon-legal {colour}").lower().split() == list(
                map(reversi_oracle.name_of, moves))
            engine(f"play {colour} {reversi_oracle.name_of(square)}")
        assert engine("final_score") == result(reversi_oracle.final_margin(moves[square], "X"))


def moves_of(sgf):
    """Each is a colour and its lists of points: the move's own, and each chain that it closes."""
    return [(colour.lower(), [[(ord(x) - 96, ord(y) - 96) for x, y in zip(part[::2], part[1::2])]
                              for part in move.split(".") if part])
            for colour, move in re.findall(r";([BW])\[([a-z.]*)\]", sgf)]


def reversi_margin(moves):
    board = reversi_oracle.START
    for colour, parts in moves:
        boards = reversi_oracle.moves(board, "XO"[colour == "w"])
        assert bool(boards) == bool(parts)
        for (x, y), in parts:
            board = boards[8 * (y - 1) + x - 1]
    assert not any(reversi_oracle.moves(board, side) for side in "XO")
    return reversi_oracle.final_margin(board, "X")


def russian_margin(moves):
    field = dots_oracle.Field(9, 9)
    for colour, parts in moves:
        grounded = copy.deepcopy(field)
        grounded.ground(colour)
        if not parts:
            return grounded.margin()
        assert grounded.margin() * (1 if colour == "b" else -1) <= 0, "a win was not taken"
        field.play(colour, parts[0][0])
    return field.margin()


def polish_margin(moves):
    field, played = dots_oracle.Field(9, 9), [move for move in moves if move[1]]
    for colour, ((dot,), *chains) in played:
        assert dot in field.free()
        field.dots[dot] = colour
        for chain in chains:
            field.close(colour, chain[:-1])
    return field.polish_margin(dots_oracle.other(played[-1][0]))


@pytest.mark.parametrize("rules, margin_of", [
    ("reversi", reversi_margin), ("russian", russian_margin), ("polish", polish_margin)])
def test_the_results_of_a_match(rules, margin_of):
    flags = [] if rules == "reversi" else ["--game", "dots", "--rules", rules, "--size", 9,
                                           "--fill-on-pass", "--auto-ground"]
    cordon("match", "--engine", f"'{CORDON}' --depth 2", "--engine", f"'{CORDON}' --level 2",
           "--games", 6, "--sgf", "g.sgf", *flags)
    games = Path("g.sgf").read_text().split("(;")[1:]
    assert len(games) == 6
    for game in games:
        assert f"RE[{result(margin_of(moves_of(game)))}]" in game


@pytest.mark.parametrize("threads", [1, 3])
def test_solved_positions(threads):
    path = Path(__file__).with_name("solved.obf")
    scores = [int(line.split(";")[1]) for line in path.read_text().splitlines()]
    rows = cordon("solve", path, "--threads", threads).stdout.splitlines()
    assert len(scores) == 12 and [int(row.split()[2]) for row in rows] == scores


def test_many_small_positions_are_answered_in_order_round_a_bad_line():
    lines = Path(__file__).with_name("solved.obf").read_text().splitlines()[:5] * 60
    Path("many.obf").write_text("\n".join([*lines[:20], "X" * 60, *lines[20:]]))
    done = cordon("solve", "many.obf", "--threads", 3, code=1)
    rows = [row.split() for row in done.stdout.splitlines()]
    assert "line 21" in done.stderr
    assert [int(row[0]) for row in rows] == [*range(1, 21), *range(22, 302)]
    assert [int(row[2]) for row in rows] == [int(line.split(";")[1]) for line in lines]
