"""Writes and reads Parquet files with pyarrow, for the tests of ParquetLoader and ParquetStorer."""

import datetime
import decimal
import glob
import os
import random
import sys

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq


def write(path, table, **options):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    pq.write_table(table, path, **options)


def codecs(*names):
    table = pa.table({"n": range(20000), "word": [f"é{n}" for n in range(20000)]})
    for codec in names:
        write(f"in/{codec}.parquet", table, compression={"uncompressed": "none", "lz4_raw": "lz4"}.get(codec, codec))


def kinds():
    at, money = datetime.datetime(1969, 12, 31, 1, 2, 3, 4500), decimal.Decimal("-12.50")
    columns = {
        "small": pa.array([money, None], pa.decimal128(5, 2)),
        "medium": pa.array([money, None], pa.decimal128(15, 2)),
        "large": pa.array([money * 10**20, None], pa.decimal128(30, 2)),
        "at": pa.array([at, None], pa.timestamp("us")),
        "day": pa.array([datetime.date(1970, 1, 4), None]),
        "u32": pa.array([2**32 - 1, None], pa.uint32()),
        "u64": pa.array([2**64 - 1, None], pa.uint64()),
        "a name": pa.array([b"hi", None], pa.binary(2)),
        "nothing": pa.array([None, None]),
        "keyed": pa.array([[(1, "one")], None], pa.map_(pa.int32(), pa.string())),
    }
    write("in/kinds.parquet", pa.table(columns), store_decimal_as_integer=True)
    write("in/int96.parquet", pa.table({"at": columns["at"]}), use_deprecated_int96_timestamps=True)


POINT = pa.struct([("x", pa.int32()), ("tags", pa.list_(pa.string()))])
NESTED = pa.struct(
    [
        ("ok", pa.bool_()),
        ("f", pa.float32()),
        ("d", pa.float64()),
        ("word", pa.string()),
        ("point", POINT),
        ("points", pa.list_(POINT)),
        ("grid", pa.list_(pa.list_(pa.int64()))),
        ("named", pa.map_(pa.string(), POINT)),
    ]
)


def any_of(kind, dice):
    if dice.random() < 0.15:
        return None
    if pa.types.is_struct(kind):
        return {field.name: any_of(field.type, dice) for field in kind}
    if pa.types.is_map(kind):
        return [(key, any_of(kind.item_type, dice)) for key in "abc"[: dice.randrange(4)]]
    if pa.types.is_list(kind):
        return [any_of(kind.value_type, dice) for _ in range(dice.randrange(4))]
    n = dice.randrange(-500, 500)
    return {"bool": n > 0, "string": "w" * (n % 3) + str(n), "float": n / 4, "double": n / 8}.get(str(kind), n)


def as_pig(kind, value):
    if value is None:
        return ""
    if pa.types.is_struct(kind):
        return "(" + ",".join(as_pig(field.type, value[field.name]) for field in kind) + ")"
    if pa.types.is_map(kind):
        return "[" + ",".join(f"{key}#{as_pig(kind.item_type, item)}" for key, item in value) + "]"
    if pa.types.is_list(kind):
        return "{" + ",".join(f"({as_pig(kind.value_type, item)})" for item in value) + "}"
    return str(value).lower()


def nested():
    """Writes the same random rows in several layouts, and prints them as DUMP should."""
    dice = random.Random(7)
    rows = [{field.name: any_of(field.type, dice) for field in NESTED} for _ in range(3000)]
    table, small = pa.Table.from_pylist(rows, pa.schema(NESTED)), {"data_page_size": 300, "write_batch_size": 50}
    encodings = {"word": "DELTA_BYTE_ARRAY", "d": "BYTE_STREAM_SPLIT", "point.x": "DELTA_BINARY_PACKED"}
    write("in/dictionary.parquet", table, row_group_size=700, **small)
    write("in/outgrown.parquet", table, dictionary_pagesize_limit=400, **small)
    write("in/v2.parquet", table, use_dictionary=False, data_page_version="2.0", column_encoding=encodings, **small)
    for row in rows:
        print(as_pig(NESTED, row))


def compare(original, stored):
    want, got = pq.read_table(original).to_pylist(), pq.read_table(stored).to_pylist()
    print(len(got), [(a, b) for a, b in zip(want, got, strict=True) if a != b][:1])


def evolved():
    write("in/a.parquet", pa.table({"n": [1], "word": ["oat"]}))
    write("in/b.parquet", pa.table({"word": ["rye"], "more": [0.5], "n": pa.array([2], pa.int32())}))
    write("wider/a.parquet", pa.table({"n": [3], "word": ["pea"], "more": [1.5], "new": [True]}))
    write("other/a.parquet", pa.table({"n": ["three"], "word": ["pea"]}))


def times():
    """The clock of New York skips 02:30 on that day."""
    at = datetime.datetime(2024, 3, 10, 2, 30)
    columns = {
        "day": pa.array([at.date()]),
        "plain": pa.array([at], pa.timestamp("ns")),
        "utc": pa.array([at], pa.timestamp("us", "UTC")),
        "clock": pa.array([at.time()], pa.time64("us")),
        "visits": pa.array([[{"at": at}]], pa.list_(pa.struct([("at", pa.timestamp("us"))]))),
        "named": pa.array([[("k", at)]], pa.map_(pa.string(), pa.timestamp("ms"))),
    }
    write("times/a.parquet", pa.table(columns))
    write("int96/a.parquet", pa.table({name: columns[name] for name in ("visits", "utc", "plain")}), use_deprecated_int96_timestamps=True)
    for name, unit, zone in (("a", "ms", "UTC"), ("b", "us", "UTC"), ("c", "ms", None)):
        write(f"units/{name}.parquet", pa.table({"at": pa.array([at.replace(day=1)], pa.timestamp(unit, zone))}))


def layouts():
    kind = pa.list_(pa.struct([("x", pa.int32())]))
    first = {"id": pa.array([1], pa.int32()), "later": [None], "words": [["oat"]], "points": pa.array([[{"x": 1}]], kind)}
    write("in/a.parquet", pa.table(first), use_compliant_nested_type=False)
    write("in/b.parquet", pa.table({"town": ["Oslo"], "points": [[{"y": 3, "x": 2}]], "words": [["rye"]], "later": [[0.5]], "id": [2**40]}))


def nulls():
    """Writes data pages v2 of only nulls, in each codec and encoding."""
    kinds = {"b": pa.bool_(), "n": pa.int64(), "d": pa.float64(), "s": pa.string(), "l": pa.list_(pa.string())}
    table = pa.table({name: pa.array([None, None], kind) for name, kind in kinds.items()})
    encodings = [
        {"use_dictionary": True},
        {"use_dictionary": False},
        {"use_dictionary": False, "column_encoding": {"b": "RLE", "n": "DELTA_BINARY_PACKED", "d": "BYTE_STREAM_SPLIT", "s": "DELTA_BYTE_ARRAY"}},
    ]
    for codec in ("none", "snappy", "gzip", "zstd", "brotli", "lz4"):
        for i, encoding in enumerate(encodings):
            write(f"nulls/{codec}-{i}.parquet", table, data_page_version="2.0", compression=codec, **encoding)


def repartition(ours, theirs):
    """Prints the rows of a partitioned directory, and writes them again."""
    keys = ds.partitioning(pa.schema({"day": pa.int64(), "town": pa.string()}), flavor="hive")
    table = ds.dataset(ours, partitioning=keys).to_table().sort_by("n")
    for row in table.to_pylist():
        print(*("NULL" if v is None else v for v in row.values()))
    ds.write_dataset(table, theirs, format="parquet", partitioning=keys)


def read(pattern):
    for path in sorted(glob.glob(pattern)):
        file = pq.ParquetFile(path)
        print(file.metadata.row_group(0).column(0).compression)
        for row in file.read().to_pylist():
            print(*(v.timestamp() if isinstance(v, datetime.datetime) else v for v in row.values()))


globals()[sys.argv[1]](*sys.argv[2:])
