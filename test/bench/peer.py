"""Run one query in one peer, and print its seconds. Print nothing if the peer lacks the query.

    peer.py PEER DIRECTORY NAME DATA OUT [MEGABYTES]

DuckDB runs DIRECTORY/NAME.sql. Another peer, such as Polars, has its queries in DIRECTORY/with_polars.py.
A process loads one peer's library alone, so that its peak memory is that peer's.
"""

import runpy
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent

Run = Callable[[str, Path, Path], None]


def load_duckdb(directory: Path, megabytes: str) -> Run:
    import duckdb

    views = directory / "views.sql" if (directory / "views.sql").exists() else HERE / "views.sql"

    def run(name: str, data: Path, out: Path) -> None:
        sql = views.read_text() + (directory / f"{name}.sql").read_text()
        with tempfile.TemporaryDirectory() as spills, duckdb.connect(config={"temp_directory": spills}) as connection:
            if megabytes:
                connection.execute(f"SET memory_limit = '{int(megabytes)}MiB'")
            connection.execute("SET enable_progress_bar = false")
            connection.execute(sql.replace("$data", str(data)).replace("$out", str(out)))

    return run


def load(peer: str, directory: Path, name: str, megabytes: str) -> Run | None:
    if peer == "DuckDB":
        return load_duckdb(directory, megabytes) if (directory / f"{name}.sql").exists() else None
    file = directory / f"with_{peer.lower()}.py"
    if not file.exists():
        return None
    module = runpy.run_path(str(file))
    return module["run"] if name in module["QUERIES"] else None


def main(peer: str, directory: str, name: str, data: str, out: str, megabytes: str = "") -> None:
    if run := load(peer, Path(directory), name, megabytes):
        start = time.perf_counter()
        run(name, Path(data), Path(out))
        print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
