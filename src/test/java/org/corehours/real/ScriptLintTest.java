package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The project's code that is not Java. */
@Tag("real")
class ScriptLintTest {

    @ParameterizedTest
    @CsvSource({
        "shellcheck, .ci/run",
        "shellcheck, jobs/corehours.sbatch",
        "shellcheck, src/build/bundle",
        "shellcheck, src/build/packages",
        "shellcheck, src/main/sh/corehours",
        "shellcheck, src/main/sh/record-classes",
        "shellcheck, src/test/tools/slurm-lab",
        "shellcheck, src/test/tools/test-real",
        "pyflakes3, src/test/tools/benchmark",
        "pyflakes3, src/test/tools/benchmark_inputs.py",
        "pyflakes3, src/test/tools/benchmark_lab.py",
        "pyflakes3, src/test/tools/builds.py",
        "pyflakes3, src/test/tools/compare-with",
        "pyflakes3, src/test/tools/make-site",
        "pyflakes3, src/test/tools/reference"
    })
    void passesItsLinter(String linter, String script) {
        assertThat(Programs.run(linter, script)).isEqualTo(new Outcome(0, "", ""));
    }
}
