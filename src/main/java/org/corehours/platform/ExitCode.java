package org.corehours.platform;

import java.util.stream.Stream;

/** The exit codes of a command. The numbers are part of the public interface. */
public enum ExitCode {
    DONE(0),
    FAILED(1),
    BAD_INPUT(2),
    REFUSED(3),
    NEEDS_ATTENTION(4);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public static ExitCode of(int number) {
        return Stream.of(values())
                .filter(code -> code.number == number)
                .findFirst()
                .orElseThrow();
    }

    /** Among the codes of trouble, a lower number is more serious. */
    public ExitCode orWorse(ExitCode other) {
        return this == DONE || (other != DONE && other.number < number) ? other : this;
    }

    public int number() {
        return number;
    }
}
