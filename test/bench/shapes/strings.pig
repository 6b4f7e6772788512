-- String functions and regular expressions on each row.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
result = FOREACH views GENERATE UPPER(user), REPLACE(url, '[aeiou]+', '_'), REGEX_EXTRACT(url, 'ref=(\\d+)', 1),
    SUBSTRING(ip, 0, INDEXOF(ip, '.', 0)), CONCAT(country, '/', term);
STORE result INTO '$out/result';
