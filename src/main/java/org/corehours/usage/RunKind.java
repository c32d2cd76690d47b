package org.corehours.usage;

import java.util.Locale;

/**
 * The QOS and the final state of some runs, by which a rate may select them.
 *
 * @param qos is in lower case; it is empty if the record lacks it
 * @param state is the first word of Slurm's State, such as {@code CANCELLED}; it is empty if the record lacks it
 */
public record RunKind(String qos, String state) {
    static final RunKind UNKNOWN = new RunKind("", "");

    public static RunKind of(Run run) {
        int space = run.state().indexOf(' ');
        return new RunKind(
                run.qos(), (space < 0 ? run.state() : run.state().substring(0, space)).toUpperCase(Locale.ROOT));
    }
}
