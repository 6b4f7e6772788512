COPY (SELECT rank() OVER (ORDER BY revenue DESC NULLS LAST, ts), id, user FROM views) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
