-- Each way to call Go. The signatures in udfs.go give the schemas.
REGISTER 'udfs.go' USING go AS u;
DEFINE Escape InvokeForString('net/url.QueryEscape', 'String');
DEFINE Hex    InvokeForString('java.lang.Integer.toHexString', 'int');

crossings = LOAD 'harbour.log' USING u.Log();
by_boat   = GROUP crossings BY boat PARTITION BY u.ByLength PARALLEL 3;
spreads   = FOREACH by_boat GENERATE u.Shout(group) AS boat, u.Spread(crossings.minutes) AS spread;
puzzles   = FOREACH spreads GENERATE Escape(boat), spread, Hex(spread), u.Steps(spread);
DESCRIBE puzzles;
DUMP puzzles;
