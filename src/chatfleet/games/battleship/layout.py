"""Where ships can lie. A cell is `row * size + column`; ships may touch."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

Cells = tuple[int, ...]

_BLIND_TRIES = 200
_SHUFFLES = 8
_PACKING_STEPS = 100_000


@lru_cache(maxsize=256)
def placements(size: int, length: int) -> tuple[Cells, ...]:
    starts = [(line, offset) for line in range(size) for offset in range(size - length + 1)]
    across = [tuple(line * size + offset + i for i in range(length)) for line, offset in starts]
    down = [tuple((offset + i) * size + line for i in range(length)) for line, offset in starts]
    return tuple(across + down)


def random_layout(size: int, lengths: Sequence[int], random: Random) -> list[Cells]:
    """Every layout is equally likely, unless the fleet is too dense to be found by chance."""
    for _ in range(_BLIND_TRIES):
        layout = [random.choice(placements(size, length)) for length in lengths]
        if len({cell for ship in layout for cell in ship}) == sum(lengths):
            return layout
    packed = tight_layout(size, tuple(lengths))
    if packed is None:
        raise ValueError("the fleet does not fit")
    return _shuffled(size, list(packed), random)


@lru_cache(maxsize=32)
def tight_layout(size: int, lengths: tuple[int, ...]) -> tuple[Cells, ...] | None:
    """Some layout, or None if the fleet cannot fit or is too dense for a bounded search."""
    left, placed, taken = Counter(lengths), list[Cells](), set[int]()
    steps = _PACKING_STEPS

    def fill(cell: int, spare: int) -> bool:
        nonlocal steps
        if len(placed) == len(lengths):
            return True
        while cell in taken:
            cell += 1
        steps -= 1
        if steps < 0 or spare < 0 or cell >= size * size:
            return False
        for length in sorted(+left, reverse=True):
            for stride, room in ((1, size - cell % size), (size, size - cell // size)):
                ship = tuple(range(cell, cell + length * stride, stride))
                if length <= room and taken.isdisjoint(ship):
                    left[length] -= 1
                    placed.append(ship)
                    taken.update(ship)
                    if fill(cell + 1, spare):
                        return True
                    taken.difference_update(placed.pop())
                    left[length] += 1
        return fill(cell + 1, spare - 1)

    if max(lengths) > size or not fill(0, size * size - sum(lengths)):
        return None
    return tuple(placed.pop(list(map(len, placed)).index(length)) for length in lengths)


def _shuffled(size: int, layout: list[Cells], random: Random) -> list[Cells]:
    for _ in range(random.randrange(4)):
        layout = [tuple(sorted(c % size * size + size - 1 - c // size for c in ship)) for ship in layout]
    for index in list(range(len(layout))) * _SHUFFLES:
        others = {cell for ship in layout for cell in ship} - set(layout[index])
        layout[index] = random.choice([p for p in placements(size, len(layout[index])) if others.isdisjoint(p)])
    return layout
