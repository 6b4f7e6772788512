COPY (SELECT id, seconds, sum(seconds) OVER (PARTITION BY action) FROM views) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
