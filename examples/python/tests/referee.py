"""Othello square by square, as plainly as it can be written."""

DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Referee:
    def __init__(self, size: int, anti: bool) -> None:
        self.size, self.anti, self.turn = size, anti, 0
        low, high = size // 2 - 1, size // 2
        self.discs = {(low, high): 0, (high, low): 0, (low, low): 1, (high, high): 1}

    def flips(self, action: int, side: int) -> list[tuple[int, int]]:
        y, x = divmod(action, self.size)
        if (x, y) in self.discs:
            return []
        flipped = []
        for right, down in DIRECTIONS:
            run, place = [], (x + right, y + down)
            while self.discs.get(place) == 1 - side:
                run.append(place)
                place = (place[0] + right, place[1] + down)
            if self.discs.get(place) == side:
                flipped += run
        return flipped

    def squares(self, side: int) -> list[int]:
        return [action for action in range(self.size**2) if self.flips(action, side)]

    def actions(self) -> list[int]:
        return self.squares(self.turn) or ([self.size**2] if self.squares(1 - self.turn) else [])

    def play(self, action: int) -> None:
        if action < self.size**2:
            for place in [
                *self.flips(action, self.turn),
                (action % self.size, action // self.size),
            ]:
                self.discs[place] = self.turn
        self.turn = 1 - self.turn

    def planes(self) -> list[list[list[bool]]]:
        lines = range(self.size)
        sides = (self.turn, 1 - self.turn)
        return [[[self.discs.get((x, y)) == side for x in lines] for y in lines] for side in sides]

    def rewards(self) -> list[int]:
        lead = len(self.discs) - 2 * sum(self.discs.values())
        black = ((lead > 0) - (lead < 0)) * (-1 if self.anti else 1)
        return [black, -black]
