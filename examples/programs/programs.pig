-- Rows pass through other programs.
%default scratch 'out'
DEFINE total `sh total.sh` SHIP('total.sh');

fares  = LOAD 'fares.tsv' AS (day:int, pounds:int);
sorted = ORDER fares BY day;
-- A command sees the rows of a reduce file in their order.
totals = STREAM sorted THROUGH total AS (day:int, so_far:int);
DUMP totals;

-- Any program that reads one directory and writes another can stand in the flow; a jar runs with `hadoop jar`.
rmf $scratch
copied = MAPREDUCE cp STORE totals INTO '$scratch/in' LOAD '$scratch/copy' AS (day:int, so_far:int) `-r $scratch/in $scratch/copy`;
last   = FILTER copied BY day == 3;
DUMP last;
rmf $scratch
