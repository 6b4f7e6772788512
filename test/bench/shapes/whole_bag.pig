-- A GROUP ALL that keeps its bag.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
grouped = GROUP views ALL;
result = FOREACH grouped GENERATE COUNT(views), FLATTEN(views.(id, user, url));
STORE result INTO '$out/result';
