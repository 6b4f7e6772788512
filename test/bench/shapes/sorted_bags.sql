COPY (SELECT user, string_agg(action::VARCHAR, '>' ORDER BY ts, id) FROM views GROUP BY user) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
