"""A Minesweeper player that shares no code with the dealer. It sees only the numbers that it has opened."""

from itertools import product


def neighbours(rows, columns, square):
    row, column = square
    box = product(range(row - 1, row + 2), range(column - 1, column + 2))
    return {(r, c) for r, c in box if 0 <= r < rows and 0 <= c < columns} - {square}


class Solver:
    def __init__(self, rows, columns, mines):
        self.around = {square: neighbours(rows, columns, square) for square in product(range(rows), range(columns))}
        self.total, self.mines = mines, set()

    def safe_squares(self, numbers):
        """Covered squares that cannot be mines, given {square: number}. Empty if only a guess would go on."""
        while True:
            covered = self.around.keys() - numbers.keys() - self.mines
            sums = {(frozenset(covered), self.total - len(self.mines))}
            for square, number in numbers.items():
                if hidden := self.around[square] & covered:
                    sums.add((frozenset(hidden), number - len(self.around[square] & self.mines)))
            for bounds in ([(group, count, count) for group, count in sums], _remainders(sums)):
                safe, mined = set(), set()
                for group, fewest, most in bounds:
                    safe |= group if most == 0 else set()
                    mined |= group if fewest == len(group) else set()
                if safe or mined:
                    break
            self.mines |= mined
            if safe or not mined:
                return safe


def _remainders(sums):
    """For each group less another that overlaps it: the fewest and most mines that it can hold."""
    for (group, count), (other, other_count) in product(sums, sums):
        if shared := group & other:
            most_shared = min(len(shared), count, other_count)
            fewest_shared = max(0, other_count - len(other - group))
            yield group - other, count - most_shared, count - fewest_shared


def clears(rows, columns, layout, first):
    """Whether the field can be cleared from `first` with no guess. Squares are numbered row by row."""
    mines = {divmod(square, columns) for square in layout}
    solver, numbers, safe = Solver(rows, columns, len(mines)), {}, {divmod(first, columns)}
    while safe:
        assert not safe & mines, "the solver opened a mine"
        numbers |= {square: len(solver.around[square] & mines) for square in safe}
        safe = solver.safe_squares(numbers)
    return len(numbers) + len(mines) == rows * columns
