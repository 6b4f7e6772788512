-- Functions in Python and in JavaScript.
REGISTER 'tides.py' USING streaming_python AS py;
REGISTER 'tides.js' USING javascript AS js;
DEFINE mood Monitored('js.mood', '10s', 'unknown');

tides   = LOAD 'tides.tsv' AS (port:chararray, metres:double);
by_port = GROUP tides BY port;
ranges  = FOREACH by_port GENERATE group AS port, FLATTEN(py.extremes(tides.metres));
moods   = FOREACH ranges GENERATE port, low, high, mood(high - low);
DUMP moods;
