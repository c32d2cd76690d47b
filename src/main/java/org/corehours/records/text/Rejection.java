package org.corehours.records.text;

/** A record that cannot be read. Its run lies between the seconds {@code from} and {@code until}, as far as its text shows. */
public record Rejection(String file, long line, String cause, long from, long until) implements SplitResult {
    private static final long LATEST = 1L << 40;

    public Rejection(String file, long line, String cause) {
        this(file, line, cause, 0, LATEST);
    }

    public Rejection between(Moment start, Moment end) {
        boolean isInOrder = !start.isKnown() || !end.isKnown() || start.earlier() <= end.later();
        return isInOrder
                ? new Rejection(
                        file,
                        line,
                        cause,
                        start.isKnown() ? start.earlier() : from,
                        end.isKnown() ? end.later() : until)
                : new Rejection(file, line, cause, end.earlier(), start.later());
    }

    @Override
    public String toString() {
        return file + ":" + line + ": " + cause;
    }
}
