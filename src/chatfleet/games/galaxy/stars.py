"""The untouched galaxy. A change to what this file computes would rearrange every saved one."""

import hashlib
from math import isqrt
from typing import Literal, NamedTuple

from pydantic import BaseModel

Faction = Literal["guild", "legion"]
FACTIONS: tuple[Faction, Faction] = ("guild", "legion")
KINDS = ("rock", "ice", "desert", "ocean", "jungle", "lava", "gas")


class Place(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        """As it is shown, which is also a way to type it."""
        return f"{self.x}, {self.y}"

    @property
    def key(self) -> str:
        """As it is stored."""
        return f"{self.x} {self.y}"


CENTRE = Place(0, 0)


class Planet(NamedTuple):
    number: int
    kind: str
    resources: int


class Stars(BaseModel):
    """All that decides where things are. An era keeps its own copy."""

    seed: str
    home_distance: int
    core_radius: int
    core_bonus_percent: int
    most_planets: int
    least_resources: int
    most_resources: int
    relic_one_in: int
    relic_bonus_percent: int

    def home(self, faction: Faction) -> Place:
        return Place(-self.home_distance if faction == "guild" else self.home_distance, 0)

    def in_core(self, place: Place) -> bool:
        return place.x**2 + place.y**2 <= self.core_radius**2

    def planet_count(self, place: Place) -> int:
        return self._roll("system", *place) % (self.most_planets + 1)

    def planets(self, place: Place) -> list[Planet]:
        return [self.planet(place, number) for number in range(1, self.planet_count(place) + 1)]

    def planet(self, place: Place, number: int) -> Planet:
        rest, luck = divmod(self._roll("planet", *place, number), 1001)
        rest, kind = divmod(rest, len(KINDS))
        resources = self.least_resources + (self.most_resources - self.least_resources) * luck**2 // 1000**2
        depth = max(0, 100 * self.core_radius - isqrt(100**2 * (place.x**2 + place.y**2)))
        resources += resources * self.core_bonus_percent * depth // (100**2 * self.core_radius)
        if rest % self.relic_one_in == 0:
            return Planet(number, "relic", resources + resources * self.relic_bonus_percent // 100)
        return Planet(number, KINDS[kind], resources)

    def comet(self, day: str) -> Place:
        reach = self.core_radius * 2 // 3
        x, y = divmod(self._roll("comet", day) % (2 * reach + 1) ** 2, 2 * reach + 1)
        return Place(x - reach, y - reach)

    def _roll(self, *what: int | str) -> int:
        text = "/".join(map(str, (*what, self.seed)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:16], "big")
