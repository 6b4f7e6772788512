"""This directory's queries for ClickHouse, through chdb."""

from pathlib import Path

import chdb

TABLES = {
    "$views": "file('$data/views.tsv', TSVRaw, 'id Int64, user Nullable(String), action Int32, "
              "seconds Nullable(Int32), term Nullable(String), ip String, ts Int64, revenue Nullable(Float64), "
              "country Nullable(String), url String')",
    "$users": "file('$data/users.tsv', TSVRaw, 'name String, age Nullable(Int32), city Nullable(String), zip String')",
    "$text": "file('$data/text.txt', LineAsString)",
    "$log": "file('$data/access.log', LineAsString)",
}
LOG = r'^(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) (\S+) [^"]*" (\d+) (\d+)$'

# A query gives its result, or several by name.
QUERIES: dict[str, str | dict[str, str]] = {
    "anti_join": "SELECT users.* FROM $users AS users LEFT ANTI JOIN $views AS views ON user = name",
    "count_distinct": "SELECT country, uniqExact(user) FROM $views GROUP BY country",
    "distinct": "SELECT user, country FROM $views GROUP BY ALL",
    "group_few": "SELECT country, action, count(), sum(revenue), avg(seconds), min(ts), max(ts) "
                 "FROM $views GROUP BY ALL",
    "group_many": "SELECT user, sum(seconds), max(revenue) FROM $views GROUP BY user HAVING count() > 2",
    "group_unique": "SELECT user, ip, ts, sum(seconds) FROM $views GROUP BY ALL",
    "group_untyped": "SELECT term, count(), sum(revenue) FROM $views WHERE action < 6 GROUP BY term",
    "join_group": "SELECT city, count(), sum(revenue) "
                  "FROM $views AS views JOIN $users AS users ON user = name GROUP BY city",
    "join_outer": "SELECT id, user, url, age, city FROM $views AS views LEFT JOIN $users AS users ON user = name",
    "multi_store": {
        "by_user": "SELECT user, max(revenue) FROM $views WHERE user IS NOT NULL GROUP BY user",
        "by_term": "SELECT term, sum(seconds) FROM $views WHERE user IS NULL GROUP BY term",
        "by_action": "SELECT action, count() FROM $views GROUP BY action"},
    "order_all": "SELECT * FROM $views ORDER BY term NULLS FIRST, ts DESC, id",
    "order_limit": "SELECT * FROM $views ORDER BY revenue DESC NULLS LAST, id LIMIT 100",
    "parse_log": "SELECT toHour(parseDateTime(hit[2], '%d/%b/%Y:%H:%i:%s %z', 'UTC')), hit[5], count(), "
                 f"sum(toInt64(hit[6])) FROM (SELECT extractGroups(line, $re${LOG}$re$) AS hit FROM $log) "
                 "GROUP BY 1, 2",
    "scan_filter": "SELECT id, user, upper(country), revenue * 2 "
                   "FROM $views WHERE seconds > 540 AND country != 'none' AND revenue > 100",
    "top_per_group": "SELECT term, id, seconds FROM $views ORDER BY term, seconds DESC, id LIMIT 3 BY term",
    "word_count": "SELECT arrayJoin(splitByChar(' ', line)) AS word, count() FROM $text GROUP BY word",
}

chdb.query("SELECT 1")  # loads its library before the clock starts


def run(name: str, data: Path, out: Path) -> None:
    result = QUERIES[name]
    results = result if isinstance(result, dict) else {"result": result}
    for file, sql in results.items():
        for table, source in TABLES.items():
            sql = sql.replace(table, source.replace("$data", str(data)))
        chdb.query(f"INSERT INTO FUNCTION file('{out / file}', TSVRaw) {sql} "
                   "SETTINGS format_tsv_null_representation = '', join_use_nulls = 1")
