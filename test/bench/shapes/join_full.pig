-- A full outer join, which no hash table can serve.
views = LOAD '$data/views.tsv' AS (id:long, user:chararray, action:int, seconds:int, term:chararray,
    ip:chararray, ts:long, revenue:double, country:chararray, url:chararray);
users = LOAD '$data/users.tsv' AS (name:chararray, age:int, city:chararray, zip:chararray);
joined = JOIN views BY user FULL OUTER, users BY name;
result = FOREACH joined GENERATE id, name, city;
STORE result INTO '$out/result';
