-- RANK by a key.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
ranked = RANK views BY revenue DESC, ts;
result = FOREACH ranked GENERATE $0, id, user;
STORE result INTO '$out/result';
