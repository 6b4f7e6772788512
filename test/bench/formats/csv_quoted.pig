-- CSV whose text fields are in quotes, with a field from each end of the line.
views = LOAD '$data/views.csv' USING org.apache.pig.piggybank.storage.CSVExcelStorage()
    AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
long_views = FILTER views BY seconds > 100;
by_country = GROUP long_views BY country;
result = FOREACH by_country GENERATE group, COUNT(long_views), MAX(long_views.revenue), MIN(long_views.url);
STORE result INTO '$out/result';
