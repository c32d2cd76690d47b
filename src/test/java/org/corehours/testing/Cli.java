package org.corehours.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.corehours.app.Main;
import org.corehours.platform.Host;
import org.corehours.platform.StopSignal;

/** Runs the real command line inside the test's JVM, with its own streams, clock and environment. */
public record Cli(Clock clock, String input, Map<String, String> environment) {

    /** A morning on which both kinds of period ending in November 2026 are over. */
    public static final Instant NOW = Instant.parse("2026-12-02T12:00:00Z");

    public static Cli cli() {
        return new Cli(Clock.fixed(NOW, ZoneOffset.UTC), "", Map.of());
    }

    public static Outcome corehours(Object... args) {
        return cli().run(args);
    }

    public Cli at(Instant time) {
        return new Cli(Clock.fixed(time, clock.getZone()), input, environment);
    }

    /** Sets the machine's time zone. */
    public Cli in(ZoneId zone) {
        return new Cli(clock.withZone(zone), input, environment);
    }

    public Cli reading(String text) {
        return new Cli(clock, text, environment);
    }

    public Cli with(Map<String, String> variables) {
        return new Cli(clock, input, variables);
    }

    public Outcome run(Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        Host host = new Host(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                environment,
                clock,
                false,
                new StopSignal());
        int exit = Main.run(host, words(args).toArray(String[]::new));
        return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Paths and numbers become text, and lists and arrays are spread out. */
    public static List<String> words(Object... args) {
        return Arrays.stream(args)
                .flatMap(arg -> {
                    if (arg instanceof Collection<?> list) {
                        return words(list.toArray()).stream();
                    }
                    return arg instanceof Object[] array ? words(array).stream() : Stream.of(arg.toString());
                })
                .toList();
    }
}
