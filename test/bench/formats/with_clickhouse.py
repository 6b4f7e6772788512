"""This directory's queries for ClickHouse, through chdb."""

from pathlib import Path

import chdb

COLUMNS = ("'id Int64, user Nullable(String), action Int32, seconds Nullable(Int32), term Nullable(String), "
           "ip String, ts Int64, revenue Nullable(Float64), country Nullable(String), url String'")
PARQUET = "file('$data/views.parquet', Parquet)"
GROUP_FEW = "SELECT country, action, count(), sum(revenue), avg(seconds), min(ts), max(ts) FROM {} GROUP BY ALL"

QUERIES = {
    "csv_quoted": f"SELECT country, count(), max(revenue), min(url) FROM file('$data/views.csv', CSV, {COLUMNS}) "
                  "WHERE seconds > 100 GROUP BY country",
    "gzip": GROUP_FEW.format(f"file('$data/views.tsv.gz', TSVRaw, {COLUMNS})"),
    "json_lines": GROUP_FEW.format(f"file('$data/views.json', JSONEachRow, {COLUMNS})"),
    "parquet": GROUP_FEW.format(PARQUET),
    "parquet_out": f"SELECT * FROM file('$data/views.tsv', TSVRaw, {COLUMNS})",
    "parquet_sorted": f"SELECT * FROM {PARQUET} ORDER BY ts, id",
    "parquet_text": f"SELECT country, count(), max(ip), min(url) FROM {PARQUET} "
                    "WHERE seconds > 100 AND user IS NOT NULL GROUP BY country",
}
STORED_AS_PARQUET = {"parquet_out", "parquet_sorted"}

chdb.query("SELECT 1")  # loads its library before the clock starts


def run(name: str, data: Path, out: Path) -> None:
    stored_as = "Parquet" if name in STORED_AS_PARQUET else "TSVRaw"
    sql = QUERIES[name].replace("$data", str(data))
    chdb.query(f"INSERT INTO FUNCTION file('{out / 'result'}', {stored_as}) {sql} "
               "SETTINGS format_tsv_null_representation = '', output_format_parquet_compression_method = 'snappy'")
