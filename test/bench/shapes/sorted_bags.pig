-- Real bags in the reducer: each user's actions in the order of time.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
grouped = GROUP views BY user;
result = FOREACH grouped {
    timeline = ORDER views BY ts, id;
    GENERATE group, BagToString(timeline.action, '>');
};
STORE result INTO '$out/result';
