package org.corehours.records.text;

import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Finds the output of {@code sacct --json} after a text export. It would otherwise be taken for the rest of a job's
 * name.
 */
final class AppendedJson {
    private static final Pattern OPENING = Pattern.compile("\\{\\s*\"(jobs|meta)\"\\s*:");
    /** This length is more than a job's name can have, so that no user can cause the export to be refused. */
    private static final int LEAST_LENGTH = 4096;

    private AppendedJson() {}

    static boolean startsAt(Lines lines, int distance) throws IOException {
        Lines.Line line = lines.peek(distance);
        if (line == null || !line.text().startsWith("{")) {
            return false;
        }
        StringBuilder text = new StringBuilder(line.text());
        for (int ahead = distance + 1; text.length() < LEAST_LENGTH; ahead++) {
            Lines.Line more = lines.peek(ahead);
            if (more == null || !more.text().startsWith(" ")) {
                return false;
            }
            text.append(more.text());
        }
        return OPENING.matcher(text).lookingAt();
    }
}
