-- A join of relations without schemas.
views = LOAD '$data/views.tsv';
users = LOAD '$data/users.tsv';
result = JOIN views BY $1, users BY $0;
STORE result INTO '$out/result';
