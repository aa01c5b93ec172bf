"""The Dots rules against the independent referee. DOTS_GAMES sets how many games are played."""
import os
import random

import pytest
from conftest import cordon

GAMES = int(os.environ.get("DOTS_GAMES", 120))


def spell(points):
    return [f"{x}-{y}" for x, y in points]


def result(margin):
    return f"{'B' if margin > 0 else 'W'}+{abs(margin)}" if margin else "0"


def chains_to_close(dots, field, colour, point, rng):
    """Some of the chains that a Polish player could close after this dot."""
    trial = dots.Field(field.width, field.height)
    trial.dots, trial.bases = {**field.dots, point: colour}, dict(field.bases)
    land = sorted(trial.territory(colour))
    region = land and rng.random() < 0.4 and trial.enclosed(rng.choice(land), colour)
    return [dots.outline(region)] if region else []


def random_game(dots, polish, rng):
    """Commands, each with the reply that the referee expects."""
    largest = rng.choice([8] * 12 + [14] * 7 + [24]) if rng.random() > 0.002 else 52
    field = dots.Field(rng.randint(5, largest), rng.randint(5, largest))
    steps = [(f"boardsize {field.width}:{field.height}", "")]
    colour, chequered = "b", rng.random() < 0.4  # That gives many dots with three or four arcs.
    while legal := field.legal():
        point = rng.choice(legal)
        colour = "bw"[sum(point) % 2] if chequered and rng.random() < 0.85 else colour
        chains = chains_to_close(dots, field, colour, point, rng) if polish else []
        move = "/".join(",".join(spell(part)) for part in [[point], *chains])
        if not polish and rng.random() < 0.004:
            field.ground(colour)
            return steps + [(f"play {colour} ground", ""), ("final_score", result(field.margin()))]
        if polish:
            field.play_polish(colour, point, chains)
        else:
            field.play(colour, point)
        margin = field.polish_margin(dots.other(colour)) if polish else field.margin()
        checks = [("final_score", result(margin)),
                  ("cordon-legal b", " ".join(spell(field.legal())))]
        steps += [(f"play {colour} {move}", ""), *checks]
        colour = dots.other(colour) if rng.random() < 0.9 else colour
        if field.legal() and rng.random() < 0.05:
            steps += [(f"play w {spell(field.legal())[0]}", ""), ("undo", ""), *checks]
    return steps


@pytest.mark.parametrize("rules", ["russian", "polish"])
def test_score_and_legal_points_after_every_move(referee, rules):
    for seed in range(GAMES // 2):
        steps = random_game(referee, rules == "polish", random.Random(f"{rules}{seed}"))
        script = "".join(command + "\n" for command, _ in steps)
        replies = cordon("--game", "dots", "--rules", rules, text=script).stdout.split("\n\n")[:-1]
        for (command, expected), reply in zip(steps, replies, strict=True):
            assert reply == "= " + expected, f"seed {seed}: {command}"
