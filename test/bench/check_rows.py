"""Print the name of each of the other directories whose results differ from those in the first.

A result is a file of tab-separated rows or of Parquet, or a directory of such part files.
"""

import argparse
import math
from pathlib import Path

import duckdb

Results = dict[str, list[Path]]


def results_in(directory: Path) -> Results:
    return {path.name: sorted(path.glob("part-*")) if path.is_dir() else [path] for path in directory.iterdir()}


def is_parquet(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(4) == b"PAR1"


def fingerprint(files: list[Path], ordered: bool) -> object:
    """Count and hash rows: sorted ones in place, as text in which 1.0 is 1; others with numbers in one spelling."""
    text = r"regexp_replace(line, '\.0(\t|$)', '\1', 'g')"
    fields = "string_split(coalesce(line, ''), chr(9))"
    respelled = f"list_transform({fields}, lambda f: coalesce(try_cast(f AS DOUBLE)::VARCHAR, f))"
    row, place = (text, "row_number() OVER ()") if ordered else (respelled, "0")
    whole_lines = "delim = chr(1), quote = '', header = false, auto_detect = false, columns = {line: 'VARCHAR'}"
    source = f"read_csv({list(map(str, files))}, {whole_lines})"
    if files and is_parquet(files[0]):
        row, source = "*COLUMNS(*)", f"read_parquet({list(map(str, files))})"
    return duckdb.sql(f"SELECT count(*), sum(h) FROM (SELECT hash({row}, {place}) AS h FROM {source})").fetchall()


def fingerprints(results: Results, ordered: bool) -> dict[str, object]:
    return {name: fingerprint(files, ordered) for name, files in results.items()}


def close_fields(ours: str, theirs: str, tolerance: float) -> bool:
    if ours == theirs:
        return True
    if ours.isdigit() and theirs.isdigit():  # keys and counts are exact
        return False
    try:
        return math.isclose(float(ours), float(theirs), rel_tol=tolerance)
    except ValueError:
        return False


def close_rows(ours: list[Path], theirs: list[Path], tolerance: float) -> bool:
    """Compare row by row, in memory, because a hash cannot allow for rounding."""
    our_rows, their_rows = (
        [line.split("\t") for file in files for line in file.read_text().splitlines()] for files in (ours, theirs))
    if list(map(len, our_rows)) != list(map(len, their_rows)):
        return False
    return all(close_fields(our_field, their_field, tolerance)
               for our_row, their_row in zip(our_rows, their_rows, strict=True)
               for our_field, their_field in zip(our_row, their_row, strict=True))


def close_results(ours: Results, theirs: Results, tolerance: float) -> bool:
    return ours.keys() == theirs.keys() and all(close_rows(ours[name], theirs[name], tolerance) for name in ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=Path)
    parser.add_argument("others", type=Path, nargs="+")
    parser.add_argument("--ordered", action="store_true", help="the order of the rows counts")
    parser.add_argument("--tolerance", type=float, default=0, help="relative, for numbers; the order then counts")
    flags = parser.parse_args()
    ours = results_in(flags.first)
    if flags.tolerance:
        differing = [other for other in flags.others if not close_results(ours, results_in(other), flags.tolerance)]
    else:
        duckdb.sql("SET enable_progress_bar = false")
        expected = fingerprints(ours, flags.ordered)
        differing = [other for other in flags.others if fingerprints(results_in(other), flags.ordered) != expected]
    for directory in differing:
        print(directory.name)


if __name__ == "__main__":
    main()
