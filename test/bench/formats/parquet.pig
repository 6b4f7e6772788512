-- Five algebraic functions over a few hundred groups, from five of the ten columns of a Parquet file.
views = LOAD '$data/views.parquet' USING ParquetLoader();
grouped = GROUP views BY (country, action);
result = FOREACH grouped GENERATE FLATTEN(group), COUNT(views), SUM(views.revenue), AVG(views.seconds),
    MIN(views.ts), MAX(views.ts);
STORE result INTO '$out/result';
