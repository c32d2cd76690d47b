package org.corehours.records.text;

import java.util.regex.Pattern;

/** Decides whether a line that a command printed on standard error means that its output may be incomplete. */
public final class Complaint {
    private static final Pattern ERROR = Pattern.compile("(^|: )(error|fatal):");

    private static final Pattern LOST_DATA = Pattern.compile(
            "(?i)(^|: )fatal:|\\bconnect|_conn|\\bsocket\\b|slurmdbd(?!\\.conf)|\\bDBD_|database|mysql|\\bquery|timed out|\\bauth(entication|/)|munge"
                    + "|unpack|protocol|\\bmsg\\b|_msg|date range|out of memory|malloc|truncat|no cluster");

    /**
     * Every Slurm client reads slurm.conf, and reports outdated settings as errors. Such a line names a key, or says
     * what the client did with the setting.
     */
    private static final Pattern CONFIGURATION = Pattern.compile(
            "\\b[A-Z][a-z]+(?:[A-Z]+[a-z]*)+\\b|(?i:\\bignor(ed|ing)\\b|deprecated|obsolete|defunct|no longer|more than once|\\.conf\\b|_parse_|reset to)");

    private Complaint() {}

    /** An error that is not plainly about the configuration may mean that records are missing. */
    public static boolean castsDoubt(String line) {
        return ERROR.matcher(line).find()
                && (LOST_DATA.matcher(line).find()
                        || !CONFIGURATION.matcher(line).find());
    }
}
