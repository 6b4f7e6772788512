-- A sort of rows without a schema.
views = LOAD '$data/views.tsv';
some = FOREACH views GENERATE $5, $0, $9;
result = ORDER some BY $0, $1;
STORE result INTO '$out/result';
