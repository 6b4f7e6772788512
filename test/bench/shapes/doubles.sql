COPY (SELECT id, revenue / 7, sqrt(seconds), revenue * seconds / ts FROM views) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
