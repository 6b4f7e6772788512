-- Six ways in which work moves before the shuffle. `pigc explain combiners.pig` names each rule.
trips = LOAD 'trips.tsv' AS (route:chararray, boat:chararray, passengers:int);

-- foreach-algebraic: map tasks add up their own rows, and send one sum for each route.
by_route = GROUP trips BY route;
carried  = FOREACH by_route GENERATE group, SUM(trips.passengers);
DUMP carried;

-- filter-key: the condition needs only the key, so it runs before the GROUP.
by_boat  = GROUP trips BY boat;
in_use   = FILTER by_boat BY group != 'Tern';
fullest  = FOREACH in_use GENERATE group, MAX(trips.passengers);
DUMP fullest;

-- filter-algebraic: the COUNT in the condition starts in the combiner.
by_both  = GROUP trips BY (route, boat);
regular  = FILTER by_both BY COUNT(trips) > 1;
averages = FOREACH regular GENERATE FLATTEN(group), AVG(trips.passengers);
DUMP averages;

-- foreach-distinct: a map task sends each boat once.
fleet    = GROUP trips ALL;
boats    = FOREACH fleet {
               names = DISTINCT trips.boat;
               GENERATE 'boats', COUNT(names);
           };
DUMP boats;

-- distinct: repeats are dropped on the map side, and again in the reducer.
routes   = FOREACH trips GENERATE route;
served   = DISTINCT routes;
DUMP served;

-- limit: a map task sends no more than two rows.
first    = LIMIT trips 2;
DUMP first;
