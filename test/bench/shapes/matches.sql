COPY (SELECT line FROM log WHERE regexp_full_match(line, '.*"(GET|POST) /[a-m]\w*/\w*[xyz] .* (404|500) \d+')) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
