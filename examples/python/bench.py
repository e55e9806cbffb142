"""Steps a second on one core, beside Pgx and OpenSpiel where they are installed.

Each side replays random games whose actions it has drawn beforehand. Only the steps are timed,
and each step gives an observation and a mask.
"""

import importlib
import os
import random
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any, TypeVar

import flipside
import numpy as np

T = TypeVar("T")
PLIES = 60
rng = np.random.default_rng(1)


def fastest(start: Callable[[], T], replay: Callable[[T], object]) -> float:
    """Returns the least time of some replays. The first may also compile."""
    times: list[float] = []
    while len(times) < 4 or sum(times) < 0.5:
        state = start()
        began = time.perf_counter()
        replay(state)
        times.append(time.perf_counter() - began)
    return min(times)


def of_vector(games: int, reset: Callable[[], Any], step: Callable[[Any, Any], Any]) -> float:
    state, actions = reset(), []
    for _ in range(PLIES):
        mask = np.asarray(state.legal_action_mask)
        actions.append(((1 - rng.random(mask.shape)) * mask).argmax(axis=1).astype(np.int32))
        state = step(state, actions[-1])

    def replay(state: Any) -> object:
        for row in actions:
            state = step(state, row)
        return np.asarray(state.observation)  # JAX finishes its work here.

    return games * PLIES / fastest(reset, replay)


def of_flipside(games: int) -> float:
    vector = flipside.Games(games)
    return of_vector(games, vector.reset, lambda _, actions: vector.step(actions))


def of_pgx(games: int) -> float:
    jax, env = importlib.import_module("jax"), importlib.import_module("pgx").make("othello")
    start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(1), games))
    return of_vector(games, lambda: start, jax.jit(jax.vmap(env.step)))


def of_open_spiel(games: int) -> float:
    """It has no vector of games, so more of them would only take longer."""
    othello = importlib.import_module("pyspiel").load_game("othello")
    lines = []
    for _ in range(min(games, 64)):
        state = othello.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        lines.append(state.history()[:-1])

    def replay(states: list[Any]) -> None:
        for state, line in zip(states, lines, strict=True):
            for action in line:
                state.apply_action(action)
                state.observation_tensor()
                state.legal_actions_mask()

    seconds = fastest(lambda: [othello.new_initial_state() for _ in lines], replay)
    return sum(map(len, lines)) / seconds


if sys.platform == "linux":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
sides = {"flipside": of_flipside}
for package, module, measure in [("pgx", "pgx", of_pgx), ("open_spiel", "pyspiel", of_open_spiel)]:
    if find_spec(module):
        sides[f"{package} {version(package)}"] = measure
    else:
        print(f"To compare with it too: pip install {package}")
print("games", *(f"{name:>18}" for name in sides), "  times the best other")
for games in [1, 64, 1024, 16384]:
    ours, *others = rates = [measure(games) for measure in sides.values()]
    ratio = f"{ours / max(others):22.1f}" if others else ""
    print(f"{games:5}", *(f"{rate:18,.0f}" for rate in rates), ratio)
