-- MIN and MAX of text, for many groups.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
grouped = GROUP views BY user;
result = FOREACH grouped GENERATE group, MIN(views.url), MAX(views.term), MAX(views.ts) - MIN(views.ts);
STORE result INTO '$out/result';
