-- Each row beside the total of its group, of which there are few.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
grouped = GROUP views BY action;
result = FOREACH grouped GENERATE FLATTEN(views.(id, seconds)), SUM(views.seconds);
STORE result INTO '$out/result';
