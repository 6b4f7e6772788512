-- For each hour of a web server's log: requests, visitors, server errors and bytes sent.
%default log 'access.log'

lines    = LOAD '$log' USING TextLoader() AS (line:chararray);
fields   = FOREACH lines GENERATE
               FLATTEN(REGEX_EXTRACT_ALL(line, '(\\S+) \\S+ \\S+ \\[[^:]+:(\\d\\d)[^\\]]*\\] "[^"]*" (\\d+) (\\d+)'))
               AS (client:chararray, hour:chararray, status:chararray, size:chararray);
requests = FOREACH fields GENERATE client, hour, ((int) status >= 500 ? 1 : 0) AS failed, (long) size AS size;
by_hour  = GROUP requests BY hour;
report   = FOREACH by_hour {
               clients = DISTINCT requests.client;
               GENERATE group AS hour, COUNT(requests) AS requests, COUNT(clients) AS visitors,
                        SUM(requests.failed) AS errors, SUM(requests.size) AS bytes;
           };
DUMP report;
