COPY (SELECT id, strftime(t + INTERVAL 1 MONTH, '%Y-%m-%d %H:%M'), week(t) FROM (SELECT id, make_timestamp(ts * 1000000) AS t FROM views)) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
