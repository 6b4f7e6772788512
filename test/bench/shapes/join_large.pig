-- A join of two large inputs.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
shifted = FOREACH views GENERATE (id * 7919) % 5000011 AS other, term, revenue;
joined = JOIN views BY id, shifted BY other;
result = FOREACH joined GENERATE id, url, shifted::term, shifted::revenue;
STORE result INTO '$out/result';
