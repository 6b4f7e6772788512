"""A simple function, and when run, the plain loop that calls it for the same rows."""

import sys


def upper(text: str | None) -> str | None:
    return text and text.upper()


if __name__ == "__main__":
    with open(sys.argv[1]) as rows, open(sys.argv[2], "w") as out:
        for row in rows:
            fields = row.split("\t")
            out.write(f"{fields[0]}\t{upper(fields[1])}\n")
