-- Which aliases take the most time, over all the runs that `--history runs` has kept?
-- The aliases of a job run in one loop, so they share its time.
%default history 'runs'

jobs = LOAD '$history' USING JobHistoryLoader();
finished = FILTER jobs BY j#'STATUS' == 'SUCCESS';
timed = FOREACH finished GENERATE
    (chararray) j#'SCRIPT' AS script,
    (chararray) j#'PIG_JOB_ALIAS' AS names,
    (long) j#'JOB_TIME' AS millis;
by_names = GROUP timed BY (script, names);
totals = FOREACH by_names GENERATE FLATTEN(group), COUNT(timed) AS runs, SUM(timed.millis) AS millis;
ranked = ORDER totals BY millis DESC;
slowest = LIMIT ranked 3;
DUMP slowest;
