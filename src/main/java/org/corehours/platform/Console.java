package org.corehours.platform;

import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Prints notes, warnings, errors and progress on standard error. */
public final class Console {
    public static final long UNKNOWN_TOTAL = -1;

    private final Host host;
    private final boolean quiet;

    public Console(Host host, boolean quiet) {
        this.host = host;
        this.quiet = quiet;
    }

    public void note(String text) {
        if (!quiet) {
            print(text);
        }
    }

    /**
     * Prints a warning that concerns only this invocation. A warning about the figures goes to {@link Warnings}, which
     * also puts it into the digest.
     */
    public void warn(String text) {
        print("warning: " + text);
    }

    /** Prints a detail for {@code --verbose}, even if {@code --quiet} is given. */
    public void detail(String text) {
        print(text);
    }

    public void error(String text) {
        print("corehours: " + text);
    }

    /**
     * Shows a progress bar for a long step. If standard error is not a terminal, it shows nothing, so that cron's mail
     * stays readable.
     */
    public Progress progress(String task, long total) {
        if (quiet || !host.terminal() || total == 0) {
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

    /** Replaces control characters. Messages quote their input, which must not be able to control the terminal. */
    public static String harmless(String text) {
        return Controls.forTerminal(text);
    }

    private void print(String text) {
        host.err().println(harmless(text));
    }

    /** Shows how far a step has come. */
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
