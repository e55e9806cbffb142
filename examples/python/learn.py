"""Learns 6x6 Othello from nothing, with one hidden layer in NumPy: python learn.py [ROUNDS]"""

import argparse

import flipside
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
SIZE, ACTIONS, HIDDEN, ROWS, RATE = 6, 37, 128, 256, 0.2

rng = np.random.default_rng(1)
first = rng.normal(0, 0.1, (2 * SIZE * SIZE + ACTIONS, HIDDEN)).astype(np.float32)
second = np.zeros((HIDDEN, ACTIONS + 1), np.float32)


def forward(planes: Floats, mask: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats, Floats]:
    inputs = np.hstack([planes.reshape(len(mask), -1), mask])
    hidden = np.maximum(inputs @ first, 0)
    outputs = hidden @ second
    logits = np.where(mask, outputs[:, :ACTIONS], -np.inf)
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return inputs, hidden, weights / weights.sum(axis=1, keepdims=True), np.tanh(outputs[:, -1])


def network(planes: Floats, mask: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    return forward(planes, mask)[2:]


def train(batch: flipside.Batch) -> None:
    """Takes one step down the policy's cross-entropy and the value's squared error."""
    inputs, hidden, policy, value = forward(batch.observation, batch.legal_action_mask)
    of_value = (value - batch.result) * (1 - value**2)
    error = np.column_stack([policy - batch.policy, of_value]) / ROWS
    first[:] -= RATE * inputs.T @ (error @ second.T * (hidden > 0))
    second[:] -= RATE * hidden.T @ error


def score_against_random(count: int = 1000) -> float:
    """Plays the policy's first choice, with no search, as Black in half of the games."""
    games = flipside.Games(count, size=SIZE)
    state, sides = games.reset(), np.arange(count) % 2
    total, is_over = 0.0, np.zeros(count, np.bool_)
    while not is_over.all():
        policy, _ = network(state.observation.astype(np.float32), state.legal_action_mask)
        at_random = (1 - rng.random(policy.shape)) * state.legal_action_mask
        is_ours = (state.current_player == sides)[:, None]
        state = games.step(np.where(is_ours, policy, at_random).argmax(axis=1))
        total += state.rewards[np.arange(count), sides][~is_over].sum()
        is_over |= state.terminated
    return (1 + total / count) / 2


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rounds", type=int, nargs="?", default=60)
self_play = flipside.SelfPlay(size=SIZE, simulations=16, capacity=50_000, seed=1)
for done in range(parser.parse_args().rounds + 1):
    if done % 10 == 0:
        print(f"{256 * done} games: scores {score_against_random():.0%} against random moves")
    self_play.play(256, network)
    for _ in range(100):
        train(self_play.draw(ROWS))
