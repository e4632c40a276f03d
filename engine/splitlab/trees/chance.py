"""Random numbers that one seed makes the same on every runtime, which `random` does not."""

from __future__ import annotations

from splitlab.trees.runtime import ordered

MODULI = (30269, 30307, 30323)


class Chance:
    """Wichmann and Hill's generator, whose products stay within MicroPython's small integers.

    Several seeds name a stream of their own: `Chance(seed, tree_number)`.
    """

    def __init__(self, *seeds: int) -> None:
        mixed = 0
        for seed in seeds + (0,):  # so that neighbouring seeds share nothing
            mixed = (mixed + seed + 1) * 0x9E3779B97F4A7C15 % (1 << 64)
            mixed ^= mixed >> 29
        self.a, self.b, self.c = [1 + mixed % (modulus - 1) for modulus in MODULI]

    def uniform(self) -> float:
        """From 0 up to, but not including, 1."""
        self.a = a = self.a * 171 % 30269
        self.b = b = self.b * 172 % 30307
        self.c = c = self.c * 170 % 30323
        return (a / 30269 + b / 30307 + c / 30323) % 1

    def below(self, limit: int) -> int:
        return int(self.uniform() * limit)

    def bell(self) -> float:
        """Nearly normal, with mean 0 and standard deviation 1, and never beyond ±3."""
        return (self.uniform() + self.uniform() + self.uniform() - 1.5) * 2

    def order(self, count: int) -> list[int]:
        """The numbers below `count`, shuffled."""
        return ordered(range(count), [self.uniform() for _ in range(count)])
