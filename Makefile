# Each target installs what it needs, at a pinned version, under .cache.

CACHE := $(CURDIR)/.cache
ORACLE := test/conformance/oracle

.DELETE_ON_ERROR:
.PHONY: oracle

oracle: .cache/oracle/classes.jsa

# The archive of loaded classes is tied to the jars, so both are made together.
.cache/oracle/classes.jsa: $(ORACLE)/pom.xml $(ORACLE)/warmup.pig
	rm -rf .cache/oracle
	mvn --quiet --batch-mode --file $(ORACLE)/pom.xml dependency:copy-dependencies "-DoutputDirectory=$(CACHE)/oracle/lib"
	cd $(ORACLE) && PIG_JAVA_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ArchiveClassesAtExit=$(CURDIR)/$@" ./pig -x local warmup.pig >/dev/null
