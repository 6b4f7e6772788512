COPY (SELECT user, min(url), max(term), max(ts) - min(ts) FROM views GROUP BY user) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
