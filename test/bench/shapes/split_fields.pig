-- Lines are split by a function, not by the loader.
lines = LOAD '$data/views.tsv' USING TextLoader() AS (line:chararray);
fields = FOREACH lines GENERATE FLATTEN(STRSPLIT(line, '\\t', -1));
grouped = GROUP fields BY (chararray) $2;
result = FOREACH grouped GENERATE group, COUNT_STAR(fields);
STORE result INTO '$out/result';
