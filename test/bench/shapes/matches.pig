-- A filter by a regular expression.
lines = LOAD '$data/access.log' USING TextLoader() AS (line:chararray);
result = FILTER lines BY line MATCHES '.*"(GET|POST) /[a-m]\\w*/\\w*[xyz] .* (404|500) \\d+';
STORE result INTO '$out/result';
