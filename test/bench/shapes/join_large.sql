COPY (SELECT a.id, a.url, b.term, b.revenue FROM views a JOIN views b ON a.id = (b.id * 7919) % 5000011) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
