COPY (SELECT ip, id, url FROM views ORDER BY ip NULLS FIRST, id::VARCHAR) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
