package org.corehours.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;

/**
 * Everything that a command takes from its process, so that a test can supply its own.
 *
 * @param terminal whether a person is watching standard error
 */
public record Host(
        InputStream in,
        PrintStream out,
        PrintStream err,
        Map<String, String> environment,
        Clock clock,
        boolean terminal,
        StopSignal stop,
        Output output) {

    /**
     * Describes where standard output goes.
     *
     * @param columns the terminal's width, or 0 if the width is not known
     */
    public record Output(Kind kind, int columns) {
        /** Any output that is neither a terminal nor a pipe counts as a file. */
        public enum Kind {
            TERMINAL,
            PIPE,
            FILE
        }

        /** The launcher passes these facts as properties, because Java 17 cannot find them out by itself. */
        private static Output fromLauncher() {
            return new Output(
                    Kind.valueOf(System.getProperty("corehours.output", Kind.FILE.name())),
                    Integer.getInteger("corehours.columns", 0));
        }
    }

    /** Creates a host whose standard output goes to a file. */
    public Host(
            InputStream in,
            PrintStream out,
            PrintStream err,
            Map<String, String> environment,
            Clock clock,
            boolean terminal,
            StopSignal stop) {
        this(in, out, err, environment, clock, terminal, stop, new Output(Output.Kind.FILE, 0));
    }

    public LocalDate today(ZoneId zone) {
        return LocalDate.ofInstant(clock.instant(), zone);
    }

    /** Returns the host of the real process. Its output is UTF-8 even under cron, where the locale says ASCII. */
    public static Host system() {
        return new Host(
                System.in,
                new PrintStream(
                        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                Clock.system(ZoneId.systemDefault()),
                Boolean.getBoolean("corehours.terminal"),
                new StopSignal(),
                Output.fromLauncher());
    }
}
