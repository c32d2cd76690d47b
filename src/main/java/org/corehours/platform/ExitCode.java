package org.corehours.platform;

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

    public int number() {
        return number;
    }
}
