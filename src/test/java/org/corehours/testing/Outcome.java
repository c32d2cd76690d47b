package org.corehours.testing;

import static org.assertj.core.api.Assertions.assertThat;

/** What a command printed, and how it ended. */
public record Outcome(int exit, String out, String err) {

    public Outcome expect(int code) {
        assertThat(exit).as("exit code; standard error was:%n%s", err).isEqualTo(code);
        assertThat(err).as("no stack trace").doesNotContain("\tat ");
        return this;
    }

    public Outcome ok() {
        return expect(0);
    }
}
