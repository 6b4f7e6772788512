COPY (SELECT * FROM views JOIN users ON user = name) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
