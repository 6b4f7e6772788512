"""Write awkward rows with Python's csv module, or check that a file holds them: csv_peer.py write|check FILE."""

import csv
import itertools
import sys

TEXTS = ["plain", "", '"', '""', 'say "hi"', '"first', 'last"', "a,b", ",", '","', "two\nlines", "\n", '"\n"', " é😀 "]
HEADER = ["id", "a", "b"]
ROWS = [[str(i), a, b] for i, (a, b) in enumerate(itertools.product(TEXTS, repeat=2))]


def main(action: str, path: str) -> None:
    if action == "write":
        with open(path, "w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows([HEADER, *ROWS[::2]])
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(ROWS[1::2])
        # The same rows without any quoting, for the side that is not under test.
        with open(path + ".tsv", "w", newline="", encoding="utf-8") as file:
            file.writelines("\t".join(row).replace("\n", "~") + "\n" for row in ROWS)
        return
    with open(path, newline="", encoding="utf-8") as file:
        for got, want in zip(csv.reader(file, strict=True), [HEADER, *ROWS], strict=True):
            if got != want:
                sys.exit(f"got {got}, want {want}")


if __name__ == "__main__":
    main(*sys.argv[1:])
