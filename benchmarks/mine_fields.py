"""How long a no-guess field takes to deal: python -m benchmarks.mine_fields [--fields N]"""

import argparse
import time
from random import Random
from statistics import median, quantiles

from chatfleet.games.minesweeper.dealing import NO_GUESS_PERCENT, deal_no_guess
from chatfleet.games.minesweeper.settings import MAX_COLUMNS, MAX_ROWS, PRESETS, Size

DENSEST = Size(MAX_ROWS, MAX_COLUMNS, MAX_ROWS * MAX_COLUMNS * NO_GUESS_PERCENT // 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=500, help="fields of each size, each with a random first dig")
    fields = max(2, parser.parse_args().fields)
    print(f"{'field':<10} {'median ms':>10} {'p95 ms':>8} {'max ms':>8} {'gave up':>8}   (CPU time)")
    for size in (*PRESETS.values(), DENSEST):
        times, failures = [], 0
        for seed in range(fields):
            first, began = Random(f"first dig {seed}").choice(size.grid.squares), time.process_time()
            failures += deal_no_guess(*size, first, seed) is None
            times.append(1000 * (time.process_time() - began))
        p95 = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{size.name:<10} {median(times):>10.1f} {p95:>8.1f} {max(times):>8.1f} {failures:>8}")


if __name__ == "__main__":
    main()
