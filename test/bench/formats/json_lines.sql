CREATE VIEW objects AS FROM read_json('$data/views.json', format = 'newline_delimited', columns = {
    id: 'BIGINT', user: 'VARCHAR', action: 'INT', seconds: 'INT', term: 'VARCHAR',
    ip: 'VARCHAR', ts: 'BIGINT', revenue: 'DOUBLE', country: 'VARCHAR', url: 'VARCHAR'});
COPY (SELECT country, action, count(*), sum(revenue), avg(seconds), min(ts), max(ts) FROM objects GROUP BY ALL) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
