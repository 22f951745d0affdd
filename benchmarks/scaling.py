"""Runs `suture match` on generated pairs, and compares each one's cost with the first's."""

import argparse

from generate import generate, sizes
from scoring import Row, save
from speed import add_timing_options, compare
from systems import use_cores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sizes",
        type=sizes,
        nargs="+",
        default=[(35_000, 20_000), (350_000, 200_000)],
        help="classes on each side; default: 35000x20000 350000x200000",
    )
    parser.add_argument("--seed", type=int, default=0)
    add_timing_options(parser, "work/scaling", repeats=1)
    given = parser.parse_args()
    use_cores(given.cores)
    rows: list[Row] = []
    for source_size, target_size in given.sizes:
        folder = given.out / f"{source_size}x{target_size}"
        task = generate(folder, source_size, target_size, given.seed)
        rows += compare(task, folder, None, given.repeats)
        first, last = rows[0], rows[-1]
        last["time_ratio"] = last["seconds"] / first["seconds"]
        last["memory_ratio"] = last["peak_gb"] / first["peak_gb"]
        table = save(given.out / "scaling.tsv", rows)
    print(table)


if __name__ == "__main__":
    main()
