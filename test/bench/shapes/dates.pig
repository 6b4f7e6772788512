-- Datetimes are made, moved and printed.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
timed = FOREACH views GENERATE id, ToDate(ts * 1000) AS at;
result = FOREACH timed GENERATE id, ToString(AddDuration(at, 'P1M'), 'yyyy-MM-dd HH:mm'), GetWeek(at);
STORE result INTO '$out/result';
