%default least 2
rmf $output
sales = LOAD '$input' USING com.example.SalesLoader('$table') AS (shop:chararray, amount:int);
SPLIT sales INTO big IF amount >= $least, small OTHERWISE;
shops = GROUP big BY shop;
totals = FOREACH shops GENERATE group AS shop, SUM(big.amount) AS total;
totals = ORDER totals BY total DESC;
STORE totals INTO '$output';
DUMP totals;
