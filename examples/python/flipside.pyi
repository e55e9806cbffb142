from collections.abc import Callable
from typing import TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch", "Games", "SelfPlay", "State"]

_Network: TypeAlias = Callable[
    [NDArray[np.float32], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]
]

@final
class State:
    """The games after a step, a row for each. Later steps don't change these arrays."""

    @property
    def observation(self) -> NDArray[np.uint8]:
        """(games, 2, size, size): the discs of the side to move, and then the other side's."""
    @property
    def legal_action_mask(self) -> NDArray[np.bool_]:
        """(games, size * size + 1): action x + size * y is a square, and the last is the pass."""
    @property
    def current_player(self) -> NDArray[np.int8]:
        """(games,): 0 for Black and 1 for White."""
    @property
    def rewards(self) -> NDArray[np.float32]:
        """(games, 2): 1, 0 or -1 for Black and for White where a game has just ended, else 0."""
    @property
    def terminated(self) -> NDArray[np.bool_]:
        """(games,): whether a game has just ended. Its row then shows the start of the next."""

@final
class Games:
    """Games of Othello that each play one action a step."""

    def __new__(cls, num_envs: int, *, size: int = 8, anti: bool = False) -> Games: ...
    @property
    def num_envs(self) -> int: ...
    def reset(self) -> State: ...
    def step(self, actions: ArrayLike) -> State: ...

@final
class Batch:
    """Samples to train on, a row for each."""

    @property
    def observation(self) -> NDArray[np.float32]: ...
    @property
    def legal_action_mask(self) -> NDArray[np.bool_]: ...
    @property
    def policy(self) -> NDArray[np.float32]:
        """(rows, actions): the policy to learn, which adds up to 1."""
    @property
    def result(self) -> NDArray[np.float32]:
        """(rows,): how the game ended for the side to move: 1, 0 or -1."""

@final
class SelfPlay:
    """Plays a network against itself by Gumbel search, and keeps the latest samples."""

    def __new__(
        cls,
        *,
        size: int = 8,
        anti: bool = False,
        simulations: int = 32,
        games_in_flight: int = 256,
        capacity: int = 100_000,
        seed: int = 0,
    ) -> SelfPlay: ...
    def play(self, games: int, network: _Network) -> int: ...
    def draw(self, rows: int) -> Batch: ...
