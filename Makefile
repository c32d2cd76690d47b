PREFIX ?= $(HOME)/.local
MVN ?= mvn -B -ntp
FUZZ_SECONDS ?= 180
KILLS ?= 210
VERSION := $(shell sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml)
SOURCES := pom.xml $(shell find src/main src/build/Licences.java src/build/licences config jobs)
# The installation as a relocatable tree, which install and dist both copy.
TREE := target/corehours-$(VERSION)
# The same with a Java runtime of its own.
BUNDLE := $(TREE)-linux-$(shell uname -m)
APP := $(CURDIR)/target/app

.PHONY: build bundle install dist packages demo test test-quick test-real crash-test fuzz benchmark compare format clean

build: $(TREE)/bin/corehours

$(TREE)/bin/corehours: $(SOURCES)
	@echo "Building; the first time, Maven downloads the libraries."
	@rm -rf $(TREE) target/lib target/classes target/maven-status
	@$(MVN) -q -Dmaven.test.skip package
	@mkdir -p $(TREE)/bin $(TREE)/lib/corehours
	@cp target/corehours.jar target/lib/*.jar src/main/sh/record-classes $(TREE)/lib/corehours/
	@"$${JAVA_HOME:+$$JAVA_HOME/bin/}java" -cp $(TREE)/lib/corehours/corehours.jar org.corehours.app.ManPageGenerator $(TREE)/share
	@"$${JAVA_HOME:+$$JAVA_HOME/bin/}java" src/build/Licences.java target/lib src/build/licences $(TREE)/share/doc/corehours/third-party-licences.txt
	@cp src/main/sh/corehours $@
	@chmod -R a+rX $(TREE)

install: build
	@rm -rf "$(PREFIX)/lib/corehours"
	@mkdir -p "$(PREFIX)"
	@cp -R $(TREE)/bin $(TREE)/lib $(TREE)/share "$(PREFIX)/"
	@"$(PREFIX)/lib/corehours/record-classes"
	@echo "Installed $(PREFIX)/bin/corehours"

bundle: build
	@src/build/bundle $(TREE) $(BUNDLE)

dist: bundle
	@rm -rf $(TREE)/docs
	@cp -R README.md CHANGELOG.md docs $(TREE)/
	@tar -czf $(TREE).tar.gz -C target --owner=0 --group=0 corehours-$(VERSION)
	@echo "Wrote $(TREE).tar.gz"
	@tar -czf $(BUNDLE).tar.gz -C target --owner=0 --group=0 $(notdir $(BUNDLE))
	@echo "Wrote $(BUNDLE).tar.gz"

# Needs dpkg-deb and rpmbuild.
packages: bundle
	@src/build/packages $(BUNDLE) $(VERSION)

demo: build
	@$(TREE)/bin/corehours demo target/demo

# The classes go first, so that the type checks see every file whatever was built before.
test:
	rm -rf target/classes target/maven-status
	$(MVN) -Ptypecheck spotless:check checkstyle:check test

# The tests of the figures, the files and the manual.
QUICK = usage settings findings energy allocations scripts
test-quick:
	$(MVN) test -Dtest='$(QUICK:%=**/corehours/%/*Test,) ArchitectureTest, ManualTest'

# Needs root on Debian: it installs and starts Slurm, OpenLDAP, Prometheus and Chromium, all on loopback.
# SLURM=trixie or SLURM=forky runs only the tests that touch Slurm, on that Debian release's.
test-real:
	SLURM="$(SLURM)" src/test/tools/test-real

crash-test: bundle
	$(MVN) test -Dtest='*CrashTest' -Dcorehours.kills=$(KILLS) -Dcorehours.installed="$(CURDIR)/$(BUNDLE)/bin/corehours"

# Fuzzes each target for FUZZ_SECONDS. FUZZ="slot settings" picks among the folders in src/test/resources/fuzz.
fuzz:
	@$(MVN) -q -Pfuzz test-compile dependency:build-classpath -Dmdep.outputFile=target/fuzz-classpath
	@src/test/tools/fuzz "target/classes:target/test-classes:$$(cat target/fuzz-classpath)" target/fuzz $(FUZZ_SECONDS) $(FUZZ)

# Needs Python 3.9, the git history and 8 GB of disk. BENCHMARK=--help lists the options.
benchmark: bundle
	src/test/tools/benchmark $(BUNDLE)/bin/corehours $(BENCHMARK)

# Checks that the reports and the archive are the same as COMMIT's. COMPARE=--help lists the options.
compare:
	$(if $(COMMIT),,$(error Name the commit to compare with, as in: make compare COMMIT=HEAD))
	@$(MAKE) --no-print-directory install PREFIX="$(APP)"
	src/test/tools/compare-with "$(COMMIT)" "$(APP)/bin/corehours" $(COMPARE)

format:
	$(MVN) -q spotless:apply

clean:
	rm -rf target
