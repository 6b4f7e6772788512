"""This directory's queries for Polars."""

from collections.abc import Callable
from pathlib import Path

import polars as pl
from polars import col

SCHEMA = pl.Schema({
    "id": pl.Int64, "user": pl.String, "action": pl.Int32, "seconds": pl.Int32, "term": pl.String,
    "ip": pl.String, "ts": pl.Int64, "revenue": pl.Float64, "country": pl.String, "url": pl.String})


def scan_tsv(path: Path) -> pl.LazyFrame:
    return pl.scan_csv(path, separator="\t", has_header=False, quote_char=None, schema=SCHEMA)


def group_few(views: pl.LazyFrame) -> pl.LazyFrame:
    revenue = pl.when(col("revenue").count() > 0).then(col("revenue").sum())  # null when every value is, as in Pig
    return views.group_by("country", "action").agg(
        pl.len(), revenue, col("seconds").mean(), col("ts").min(), col("ts").max().alias("last"))


QUERIES: dict[str, Callable[[Path], pl.LazyFrame]] = {
    "csv_quoted": lambda data: (
        pl.scan_csv(data / "views.csv", has_header=False, schema=SCHEMA).filter(col("seconds") > 100)
        .group_by("country").agg(pl.len(), col("revenue").max(), col("url").min())),
    "gzip": lambda data: group_few(scan_tsv(data / "views.tsv.gz")),
    "json_lines": lambda data: group_few(pl.scan_ndjson(data / "views.json", schema=SCHEMA)),
    "parquet": lambda data: group_few(pl.scan_parquet(data / "views.parquet")),
    "parquet_out": lambda data: scan_tsv(data / "views.tsv"),
    "parquet_sorted": lambda data: pl.scan_parquet(data / "views.parquet").sort("ts", "id"),
    "parquet_text": lambda data: (
        pl.scan_parquet(data / "views.parquet").filter(col("seconds") > 100, col("user").is_not_null())
        .group_by("country").agg(pl.len(), col("ip").max(), col("url").min())),
}
STORED_AS_PARQUET = {"parquet_out", "parquet_sorted"}


def run(name: str, data: Path, out: Path) -> None:
    result = QUERIES[name](data)
    if name in STORED_AS_PARQUET:
        result.sink_parquet(out / "result", compression="snappy", engine="streaming")
    else:
        result.sink_csv(out / "result", separator="\t", include_header=False, quote_style="never", engine="streaming")
