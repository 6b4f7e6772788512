-- A cube of three dimensions.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
placed = FILTER views BY country IS NOT NULL;
timed = FOREACH placed GENERATE country, action, ts / 86400 AS day, seconds;
cubed = CUBE timed BY CUBE(country, action, day);
result = FOREACH cubed GENERATE FLATTEN(group), COUNT_STAR(cube), SUM(cube.seconds);
STORE result INTO '$out/result';
