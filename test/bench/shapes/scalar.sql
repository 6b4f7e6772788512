COPY (SELECT id, url FROM views WHERE seconds > (SELECT avg(seconds) FROM views) * 1.9) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
