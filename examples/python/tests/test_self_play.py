import subprocess
import sys
from pathlib import Path
from typing import Any

import flipside
import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray


def blank(planes: NDArray[np.float32], mask: NDArray[np.bool_]) -> tuple[ArrayLike, ArrayLike]:
    assert (planes.shape[1:], mask.shape) == ((2, 4, 4), (len(planes), 17))
    assert (planes.dtype.name, mask.dtype.name) == ("float32", "bool")
    return np.ones(mask.shape), np.zeros(len(mask))


def small(seed: int = 0) -> flipside.SelfPlay:
    return flipside.SelfPlay(size=4, simulations=4, games_in_flight=3, capacity=50, seed=seed)


def policies(self_play: flipside.SelfPlay) -> Any:
    self_play.play(20, blank)
    return self_play.draw(64).policy.tolist()


def test_a_batch_has_a_policy_on_the_legal_actions_and_a_result() -> None:
    self_play = small()
    assert self_play.play(20, blank) == 50
    batch = self_play.draw(64)
    assert batch.observation.shape == (64, 2, 4, 4)
    assert np.allclose(batch.policy.sum(axis=1), 1)
    assert not batch.policy[~batch.legal_action_mask].any()
    assert {1, -1} <= set(batch.result) <= {1, 0, -1}


def test_one_seed_gives_the_same_samples() -> None:
    assert policies(small(1)) == policies(small(1)) != policies(small(2))


@pytest.mark.parametrize("raised", [KeyError("lost"), KeyboardInterrupt()])
def test_an_exception_reaches_the_caller_and_costs_nothing(raised: BaseException) -> None:
    def failing(*_: object) -> Any:
        raise raised

    self_play = small()
    with pytest.raises(type(raised)) as caught:
        self_play.play(20, failing)
    assert caught.value is raised
    assert policies(self_play) == policies(small())


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (None, TypeError, "a pair"),
        ((np.ones((17, 3)), np.zeros(3)), ValueError, r"policies .* \(3, 17\), not \(17, 3\)"),
        ((np.ones((3, 17)), np.zeros((3, 1))), ValueError, r"values .* \(3,\), not \(3, 1\)"),
        ((np.ones((3, 17)), ["0"] * 3), TypeError, "values must be numbers"),
        ((np.ones((3, 17)), np.full(3, np.nan)), ValueError, "refused"),
        ((np.full((3, 17), -1), np.zeros(3)), ValueError, "refused"),
    ],
)
def test_a_bad_answer_is_named(answer: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        small().play(1, lambda *_: answer)


def test_nothing_is_drawn_before_any_game() -> None:
    with pytest.raises(ValueError, match="call play first"):
        small().draw(1)


def test_the_script_learns() -> None:
    script = Path(__file__).parent.parent / "learn.py"
    output = subprocess.check_output([sys.executable, script, "10"], text=True)
    before, after = [int(word[:-1]) for word in output.split() if word.endswith("%")]
    assert before < 65 and after > 75
