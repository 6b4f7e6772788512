COPY (SELECT country, action, count(*), sum(revenue), avg(seconds), min(ts), max(ts) FROM '$data/views.parquet' GROUP BY ALL) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
