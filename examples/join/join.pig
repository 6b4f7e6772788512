-- What each shop has ordered. The outer join keeps the shop that has ordered nothing.
shops   = LOAD 'shops.csv' USING PigStorage(',') AS (id:int, name:chararray, town:chararray);
orders  = LOAD 'orders.csv' USING PigStorage(',') AS (shop:int, item:chararray, quantity:int, price:double);
joined  = JOIN shops BY id LEFT OUTER, orders BY shop;
amounts = FOREACH joined GENERATE name, (quantity IS NULL ? 0.0 : quantity * price) AS amount;
by_shop = GROUP amounts BY name;
totals  = FOREACH by_shop GENERATE group AS name, SUM(amounts.amount) AS total;
ranked  = ORDER totals BY total DESC;
DUMP ranked;
