COPY (SELECT id, name, city FROM views FULL JOIN users ON user = name) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
