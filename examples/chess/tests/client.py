"""Plays timed games with the engine under python-chess's client: client.py CHESS, the program's path."""

import logging
import sys
import time

import chess
import chess.engine


class Strict(logging.Handler):
    """The client only logs what it can't read."""

    def emit(self, record: logging.LogRecord) -> None:
        complaints.append(record.getMessage())


complaints: list[str] = []
logging.getLogger("chess.engine").addHandler(Strict(logging.WARNING))

with chess.engine.SimpleEngine.popen_uci([sys.argv[1], "--uci"]) as engine:
    # In the second, a draw can be claimed from the start, and nobody does.
    for number, fen in enumerate([chess.STARTING_FEN, "4k3/8/8/3b4/8/8/3RK3/8 w - - 110 90"]):
        board, left = chess.Board(fen), {chess.WHITE: 2.0, chess.BLACK: 2.0}
        while not board.is_game_over():
            clock = chess.engine.Limit(
                white_clock=left[chess.WHITE],
                black_clock=left[chess.BLACK],
                white_inc=0.03,
                black_inc=0.03,
            )
            started = time.monotonic()
            move = engine.play(board, clock, game=number, info=chess.engine.INFO_ALL).move
            assert move is not None and move in board.legal_moves, (move, board.fen())
            left[board.turn] += 0.03 - (time.monotonic() - started)
            board.push(move)
        print(
            f"a timed game of {len(board.move_stack)} plies under python-chess's client: {board.result()}, with {min(left.values()):.2f} s left"
        )
    lines = engine.analyse(
        chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), chess.engine.Limit(depth=6), multipv=2
    )
    assert lines[0]["score"].white() == chess.engine.Mate(2) and len(lines) == 2, lines
assert not complaints, complaints
