"""This directory's queries for Polars."""

from collections.abc import Callable
from pathlib import Path

import polars as pl
from polars import col

SCHEMAS = {
    "views.tsv": {
        "id": pl.Int64, "user": pl.String, "action": pl.Int32, "seconds": pl.Int32, "term": pl.String,
        "ip": pl.String, "ts": pl.Int64, "revenue": pl.Float64, "country": pl.String, "url": pl.String},
    "users.tsv": {"name": pl.String, "age": pl.Int32, "city": pl.String, "zip": pl.String},
    "text.txt": {"line": pl.String},
    "access.log": {"line": pl.String},
}
LOG = r'^(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) (\S+) [^"]*" (\d+) (\d+)$'

Scan = Callable[[str], pl.LazyFrame]
hit = col("hit").struct.field


def total(name: str) -> pl.Expr:
    """A sum that is null when every value is, as in Pig."""
    return pl.when(col(name).count() > 0).then(col(name).sum())


# A query gives its result, or several by name.
QUERIES: dict[str, Callable[[Scan], pl.LazyFrame | dict[str, pl.LazyFrame]]] = {
    "anti_join": lambda scan: scan("users.tsv").join(scan("views.tsv"), left_on="name", right_on="user", how="anti"),
    "count_distinct": lambda scan: scan("views.tsv").group_by("country").agg(col("user").drop_nulls().n_unique()),
    "distinct": lambda scan: scan("views.tsv").select("user", "country").unique(),
    "group_few": lambda scan: (
        scan("views.tsv").group_by("country", "action")
        .agg(pl.len(), total("revenue"), col("seconds").mean(), col("ts").min(), col("ts").max().alias("last"))),
    "group_many": lambda scan: (
        scan("views.tsv").group_by("user").agg(pl.len(), total("seconds"), col("revenue").max())
        .filter(col("len") > 2).drop("len")),
    "group_unique": lambda scan: scan("views.tsv").group_by("user", "ip", "ts").agg(total("seconds")),
    "group_untyped": lambda scan: (
        scan("views.tsv").filter(col("action") < 6).group_by("term").agg(pl.len(), total("revenue"))),
    "join_group": lambda scan: (
        scan("views.tsv").join(scan("users.tsv"), left_on="user", right_on="name")
        .group_by("city").agg(pl.len(), total("revenue"))),
    "join_outer": lambda scan: (
        scan("views.tsv").join(scan("users.tsv"), left_on="user", right_on="name", how="left")
        .select("id", "user", "url", "age", "city")),
    "multi_store": lambda scan: {
        "by_user": scan("views.tsv").filter(col("user").is_not_null()).group_by("user").agg(col("revenue").max()),
        "by_term": scan("views.tsv").filter(col("user").is_null()).group_by("term").agg(total("seconds")),
        "by_action": scan("views.tsv").group_by("action").agg(pl.len())},
    "order_all": lambda scan: scan("views.tsv").sort("term", "ts", "id", descending=[False, True, False]),
    "order_limit": lambda scan: (
        scan("views.tsv").sort("revenue", "id", descending=[True, False], nulls_last=True).head(100)),
    "parse_log": lambda scan: (
        scan("access.log").select(hit=col("line").str.extract_groups(LOG))
        .group_by(hit("2").str.to_datetime("%d/%b/%Y:%H:%M:%S %z").dt.hour(), hit("5"))
        .agg(pl.len(), hit("6").cast(pl.Int64).sum())),
    "scan_filter": lambda scan: (
        scan("views.tsv").filter(col("seconds") > 540, col("country") != "none", col("revenue") > 100)
        .select("id", "user", col("country").str.to_uppercase(), col("revenue") * 2)),
    "top_per_group": lambda scan: (
        scan("views.tsv").group_by("term")
        .agg(col("id", "seconds").top_k_by(["seconds", "id"], 3, reverse=[False, True])).explode("id", "seconds")),
    "word_count": lambda scan: (
        scan("text.txt").select(col("line").str.split(" ").explode()).group_by("line").agg(pl.len())),
}


def run(name: str, data: Path, out: Path) -> None:
    # One frame for each file, so that Polars can share a scan between results.
    frames = {
        file: pl.scan_csv(data / file, separator="\t", has_header=False, quote_char=None, schema=schema)
        for file, schema in SCHEMAS.items()}
    result = QUERIES[name](lambda file: frames[file])
    results = result if isinstance(result, dict) else {"result": result}
    sinks = [frame.sink_csv(out / file, separator="\t", include_header=False, quote_style="never", lazy=True)
             for file, frame in results.items()]
    pl.collect_all(sinks, engine="streaming")
