-- The most frequent words of a text.
%default input 'ferry.txt'

lines   = LOAD '$input' USING TextLoader() AS (line:chararray);
words   = FOREACH lines GENERATE FLATTEN(TOKENIZE(LOWER(line), ' ,.')) AS word;
grouped = GROUP words BY word;
counts  = FOREACH grouped GENERATE group AS word, COUNT(words) AS total;
ranked  = ORDER counts BY total DESC, word;
top     = LIMIT ranked 5;
DUMP top;
