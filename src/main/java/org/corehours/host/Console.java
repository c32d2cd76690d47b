package org.corehours.host;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Standard error: progress, and the warnings that also go into the summary and the digest. */
public final class Console {
    public static final long UNKNOWN_TOTAL = -1;

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private final Host host;
    private final boolean quiet;
    private final Set<String> warnings = new LinkedHashSet<>();

    public Console(Host host, boolean quiet) {
        this.host = host;
        this.quiet = quiet;
    }

    public void note(String text) {
        if (!quiet) {
            print(text);
        }
    }

    public void warn(String text) {
        if (warnings.add(text)) {
            print("warning: " + text);
        }
    }

    /** A warning about this run, not about its figures, which no summary needs to repeat. */
    public void caution(String text) {
        print("warning: " + text);
    }

    public void error(String text) {
        print("corehours: " + text);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** A bar for a long step. Away from a terminal it shows nothing, so that cron's mail stays readable. */
    public Progress progress(String task, long total) {
        if (quiet || !host.terminal()) {
            return new Progress(null);
        }
        return new Progress(new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new ConsoleProgressBarConsumer(host.err(), 78))
                .clearDisplayOnFinish()
                .build());
    }

    /** Messages quote their input, which must not be able to drive the terminal. */
    public static String harmless(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    private void print(String text) {
        host.err().println(harmless(text));
    }

    /** How far a step has come. */
    public static final class Progress implements AutoCloseable {
        private final @Nullable ProgressBar bar;

        private Progress(@Nullable ProgressBar bar) {
            this.bar = bar;
        }

        public void advance(long steps) {
            if (bar != null) {
                bar.stepBy(steps);
            }
        }

        @Override
        public void close() {
            if (bar != null) {
                bar.close();
            }
        }
    }
}
