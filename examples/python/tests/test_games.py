import random
import threading
from typing import Any

import flipside
import numpy as np
import pytest
from referee import Referee


@pytest.mark.parametrize(
    ("size", "anti", "wanted"), [(8, False, 1000), (8, True, 50), (6, False, 200), (4, True, 200)]
)
def test_random_games_agree_with_the_referee(size: int, anti: bool, wanted: int) -> None:
    rng, games = random.Random(1), flipside.Games(37, size=size, anti=anti)
    referees = [Referee(size, anti) for _ in range(games.num_envs)]
    legal = [referee.actions() for referee in referees]
    state, finished, passes = games.reset(), 0, 0
    while finished < wanted:
        assert state.observation.tolist() == [referee.planes() for referee in referees]
        assert [np.flatnonzero(mask).tolist() for mask in state.legal_action_mask] == legal
        assert state.current_player.tolist() == [referee.turn for referee in referees]
        actions = [rng.choice(choices) for choices in legal]
        passes += actions.count(size * size)
        state = games.step(actions)
        for game, referee in enumerate(referees):
            referee.play(actions[game])
            legal[game] = referee.actions()
            assert state.terminated[game] == (not legal[game])
            assert state.rewards[game].tolist() == ([0, 0] if legal[game] else referee.rewards())
            if not legal[game]:
                referees[game] = Referee(size, anti)
                legal[game] = referees[game].actions()
                finished += 1
    assert passes > 0


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([19], ValueError, r"shape \(2,\), not \(1,\)"),
        ([[19], [19]], ValueError, r"shape \(2,\), not \(2, 1\)"),
        (19, ValueError, r"shape \(2,\), not \(\)"),
        ([19.0, 19.0], TypeError, "integers, not float64"),
        ([True, True], TypeError, "integers, not bool"),
        (["d3", "d3"], TypeError, "integers"),
        (None, TypeError, "integers"),
        ([19, -1], ValueError, "game 1: action -1"),
        (np.array([19, 2**64 - 45], np.uint64), ValueError, "game 1: action 18446744073709551571"),
        ([19, 65], ValueError, "game 1: action 65 is not from 0 to 64"),
        ([19, 27], ValueError, "game 1: action 27: .*occupied"),
        ([19, 64], ValueError, "game 1: action 64"),
    ],
)
def test_a_bad_step_names_its_cause_and_moves_no_game(
    actions: Any, error: type[Exception], words: str
) -> None:
    games = flipside.Games(2)
    with pytest.raises(error, match=words):
        games.step(actions)
    assert games.step([19, 19]).observation.sum() == 10


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "i8", "u8"])
def test_any_integers_will_do_in_any_layout(dtype: str) -> None:
    state = flipside.Games(2).step(np.array([37, 0, 19], dtype)[::-2])
    assert state.observation[0, 1, 2, 3] == state.observation[1, 1, 4, 5] == 1


def test_reset_starts_again_and_leaves_earlier_arrays_alone() -> None:
    games = flipside.Games(1)
    moved = games.step([19])
    assert (games.reset().observation.sum(), moved.observation.sum()) == (4, 5)


@pytest.mark.parametrize(("count", "size"), [(0, 8), (-1, 8), (10**12, 8), (1, 5), (1, 10)])
def test_a_count_or_a_size_out_of_range_is_refused(count: int, size: int) -> None:
    with pytest.raises(ValueError, match="num_envs must be" if size == 8 else "size must be"):
        flipside.Games(count, size=size)


def test_other_threads_run_during_a_step() -> None:
    games, is_refused = flipside.Games(100_000), threading.Event()

    def look() -> None:
        while not is_refused.wait(0.001):
            try:
                _ = games.num_envs
            except RuntimeError:  # Only a call that is under way has the games borrowed.
                is_refused.set()

    threading.Thread(target=look, daemon=True).start()
    for _ in range(1000):
        if not is_refused.is_set():
            games.reset()
    assert is_refused.is_set()
