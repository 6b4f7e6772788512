-- Rows are compared with a scalar, so the input is read twice.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
overall = FOREACH (GROUP views ALL) GENERATE AVG(views.seconds) AS mean;
long_views = FILTER views BY seconds > overall.mean * 1.9;
result = FOREACH long_views GENERATE id, url;
STORE result INTO '$out/result';
