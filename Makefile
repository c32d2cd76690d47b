PREFIX ?= $(HOME)/.local
MVN ?= mvn -B -q
SOURCES := pom.xml $(shell find src/main config jobs -type f)

.PHONY: build install test test-real format clean

build: target/corehours.jar

target/corehours.jar: $(SOURCES)
	rm -rf target/lib
	$(MVN) -Dmaven.test.skip package
	touch $@

install: build
	rm -rf "$(PREFIX)/lib/corehours"
	mkdir -p "$(PREFIX)/bin" "$(PREFIX)/lib/corehours"
	cp target/corehours.jar target/lib/*.jar "$(PREFIX)/lib/corehours/"
	install -m 755 src/main/sh/corehours "$(PREFIX)/bin/corehours"
	install -m 755 src/main/sh/record-classes "$(PREFIX)/lib/corehours/"
	"$(PREFIX)/lib/corehours/record-classes"

# The classes go first, so that the type checks see every file whatever was built before.
test:
	rm -rf target/classes target/maven-status
	mvn -B -ntp -Ptypecheck spotless:check checkstyle:check test

# Needs root on Debian: it installs and starts Slurm, OpenLDAP, Prometheus and Chromium, all on loopback.
test-real: build
	src/test/tools/test-real

format:
	$(MVN) spotless:apply

clean:
	rm -rf target
