COPY (SELECT count(*) OVER (), id, user, url FROM views) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
