CREATE VIEW packed AS FROM tsv('$data/views.tsv.gz', {
    id: 'BIGINT', user: 'VARCHAR', action: 'INT', seconds: 'INT', term: 'VARCHAR',
    ip: 'VARCHAR', ts: 'BIGINT', revenue: 'DOUBLE', country: 'VARCHAR', url: 'VARCHAR'});
COPY (SELECT country, action, count(*), sum(revenue), avg(seconds), min(ts), max(ts) FROM packed GROUP BY ALL) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
