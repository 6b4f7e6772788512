-- Doubles are computed and printed with all their digits.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
result = FOREACH views GENERATE id, revenue / 7, SQRT(seconds), revenue * seconds / ts;
STORE result INTO '$out/result';
