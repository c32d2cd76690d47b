package org.corehours.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.corehours.platform.Failure;
import org.corehours.platform.Host;

/** Prints to standard output, and notices if that is closed or full. A PrintStream reports neither by itself. */
final class Printer {
    /** Errors are checked only now and then, because each check flushes the stream. */
    private static final int PRINTS_BETWEEN_CHECKS = 500;

    private final Host host;
    private long prints;

    /** The other end of the pipe was closed. */
    static final class PipeClosed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Printer(Host host) {
        this.host = host;
    }

    void print(String text) {
        host.out().writeBytes(text.getBytes(UTF_8));
        if (++prints % PRINTS_BETWEEN_CHECKS == 0) {
            flush();
        }
    }

    void flush() {
        if (host.out().checkError()) {
            throw host.output().kind() == Host.Output.Kind.PIPE
                    ? new PipeClosed()
                    : Failure.failed("cannot write to standard output, so the list is not whole");
        }
    }
}
