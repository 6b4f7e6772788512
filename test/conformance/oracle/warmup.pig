-- `make oracle` runs this once and archives the classes it loads, so that later runs start sooner.
lines = LOAD 'warmup.pig' USING TextLoader() AS (line:chararray);
words = FOREACH lines GENERATE FLATTEN(TOKENIZE(line)) AS word;
grouped = GROUP words BY word;
counts = FOREACH grouped GENERATE group, COUNT(words) AS n;
joined = JOIN counts BY group, words BY word;
sorted = ORDER joined BY n;
DUMP sorted;
