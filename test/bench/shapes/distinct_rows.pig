-- DISTINCT of whole rows, over a UNION.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
few = FILTER views BY action == 1;
both = UNION views, few;
result = DISTINCT both;
STORE result INTO '$out/result';
