from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Intel:
    """All that a shooter is handed: its own shots, their results and the lengths afloat."""

    size: int
    hits: frozenset[int]
    """On ships that are still afloat."""
    spent: frozenset[int]
    """Misses, and the squares of sunk ships."""
    afloat: tuple[int, ...]
    """Shortest first."""

    def untried(self) -> list[int]:
        return [cell for cell in range(self.size**2) if cell not in self.hits and cell not in self.spent]
