-- The page views again, in each format that the queries of this directory read.
COPY (SELECT * RENAME (user AS visitor) FROM views) TO '$data/views.csv' (HEADER false, FORCE_QUOTE (visitor, term, ip, country, url));
COPY views TO '$data/views.json' (FORMAT json);
COPY views TO '$data/views.tsv.gz' (HEADER false, DELIMITER '\t', QUOTE '', COMPRESSION gzip);
COPY views TO '$data/views.parquet' (FORMAT parquet);
