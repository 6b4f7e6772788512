COPY (SELECT * FROM views UNION SELECT * FROM views WHERE action = 1) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
