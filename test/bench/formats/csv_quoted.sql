COPY (
    SELECT country, count(*), max(revenue), min(url)
    FROM read_csv('$data/views.csv', delim = ',', quote = '"', escape = '"', header = false, auto_detect = false, columns = {
        id: 'BIGINT', user: 'VARCHAR', action: 'INT', seconds: 'INT', term: 'VARCHAR',
        ip: 'VARCHAR', ts: 'BIGINT', revenue: 'DOUBLE', country: 'VARCHAR', url: 'VARCHAR'})
    WHERE seconds > 100 GROUP BY country
) TO '$out/result' (HEADER false, DELIMITER '\t', QUOTE '');
