"""Holds the package to cshogi: referee.py SHOGI RANDOM_GAMES, the paths of the two programs."""

import collections
import pathlib
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable

import cshogi
from cshogi.usi import Engine

SIDES = ["black", "white"]


class Game:
    def __init__(self) -> None:
        self.board = cshogi.Board()
        self.moves: list[str] = []
        self.seen = [(self.board.zobrist_hash(), False)]
        self.has_declared = False

    def play(self, move: str) -> None:
        assert move in self.legal_moves(), (move, self.board.sfen())
        self.moves.append(move)
        self.has_declared = move == "win"
        if not self.has_declared:
            self.board.push_usi(move)
            self.seen.append((self.board.zobrist_hash(), self.board.is_check()))

    def ending(self) -> tuple[str, str] | None:
        """The result and its cause, if the game is over."""
        mover, other = SIDES[self.board.turn], SIDES[1 - self.board.turn]
        if self.has_declared:
            return mover, "declaration"
        same = [ply for ply, (key, _) in enumerate(self.seen) if key == self.seen[-1][0]]
        if len(same) >= 4:
            # cshogi's own verdict looks at the last cycle alone, and the rule at all three.
            checks = [is_check for _, is_check in self.seen[same[0] + 1 :]]
            by_mover, by_other = all(checks[0::2]), all(checks[1::2])
            if by_mover == by_other:
                return "draw", "repetition"
            assert self.board.is_draw() == (
                cshogi.REPETITION_LOSE if by_mover else cshogi.REPETITION_WIN
            )
            return other if by_mover else mover, "perpetual check"
        return (
            (other, "mate") if self.board.is_game_over() and not self.board.is_nyugyoku() else None
        )

    def legal_moves(self) -> set[str]:
        if self.ending():
            return set()
        return {cshogi.move_to_usi(move) for move in self.board.legal_moves} | (
            {"win"} if self.board.is_nyugyoku() else set()
        )


def check_random_games(lines: Iterable[str]) -> None:
    game, causes = Game(), collections.Counter[str]()
    for line in lines:
        sfen, moves, last = line.rstrip("\n").split("\t")
        assert (sfen, sorted(moves.split())) == (game.board.sfen(), sorted(game.legal_moves())), (
            line
        )
        if last.startswith("="):
            result, cause = game.ending() or ("unfinished", "left off")
            assert last[1:] == result, line
            causes[cause] += 1
            game = Game()
        else:
            game.play(last)
    print(causes.total(), "random games agree:", dict(causes))
    assert causes.total() == 1000 and {
        "mate",
        "repetition",
        "perpetual check",
        "declaration",
    } <= set(causes)


def play_timed_game(program: str, byoyomi: int, increment: int) -> None:
    engines, game, left = [Engine(program) for _ in SIDES], Game(), [2000.0, 2000.0]
    for engine in engines:
        engine.setoption("USI_Hash", 16)
        engine.isready()
        engine.usinewgame()
    while not game.ending() and len(game.moves) < 256:
        turn, started = game.board.turn, time.monotonic()
        engines[turn].position(moves=game.moves)
        clock = {"byoyomi": byoyomi} if byoyomi else {"binc": increment, "winc": increment}
        move, _ = engines[turn].go(btime=int(left[0]), wtime=int(left[1]), **clock)
        left[turn] = max(0.0, left[turn] + increment - 1000 * (time.monotonic() - started))
        game.play(move)
    for engine in engines:
        engine.gameover("draw")
        engine.quit()
    print(f"a timed game of {len(game.moves)} plies under cshogi's client:", game.ending())


if __name__ == "__main__":
    with subprocess.Popen([sys.argv[2], "1000"], stdout=subprocess.PIPE, text=True) as games:
        check_random_games(games.stdout or [])
    with tempfile.TemporaryDirectory() as folder:
        # The client gives its program no arguments.
        script = pathlib.Path(folder, "engine")
        script.write_text(
            f"#!/bin/sh\nexec {shlex.quote(str(pathlib.Path(sys.argv[1]).resolve()))} --usi\n"
        )
        script.chmod(0o700)
        play_timed_game(str(script), byoyomi=100, increment=0)
        play_timed_game(str(script), byoyomi=0, increment=50)
