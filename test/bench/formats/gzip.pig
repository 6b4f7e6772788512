-- Five algebraic functions over a few hundred groups, from one large gzip file.
views = LOAD '$data/views.tsv.gz' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
grouped = GROUP views BY (country, action);
result = FOREACH grouped GENERATE FLATTEN(group), COUNT(views), SUM(views.revenue), AVG(views.seconds),
    MIN(views.ts), MAX(views.ts);
STORE result INTO '$out/result';
