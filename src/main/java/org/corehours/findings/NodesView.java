package org.corehours.findings;

import static org.corehours.platform.Language.HOURS;
import static org.corehours.platform.Language.NUMBERS;

import java.util.Optional;
import org.corehours.mail.Capped;
import org.jspecify.annotations.Nullable;

/**
 * What the digest says about nodes.
 *
 * @param unblamedJobs is empty if every node failure has its node
 */
public record NodesView(Capped<Node> named, String unblamedJobs, boolean sampled) {
    record Node(
            String cluster,
            String node,
            boolean suspect,
            int usersFailed,
            int usersTested,
            String usersExpected,
            int failures,
            boolean once,
            String jobsKilled,
            boolean oneJob,
            String cpuHoursLost) {

        static Node of(NodeRow row) {
            return new Node(
                    row.cluster(),
                    row.node(),
                    row.suspect(),
                    row.usersFailed(),
                    row.usersTested(),
                    NUMBERS.twoFigures(row.usersExpected()),
                    row.failures(),
                    row.failures() == 1,
                    NUMBERS.grouped(row.jobsKilled()),
                    row.jobsKilled() == 1,
                    HOURS.hundredthsBelow1(row.cpuSecondsLost()));
        }
    }

    /** Returns null if there is nothing to say. */
    public static @Nullable NodesView of(Optional<NodeFigures> nodes) {
        return nodes.filter(figures -> !figures.named().isEmpty() || figures.unblamedJobs() > 0)
                .map(figures -> new NodesView(
                        Capped.of(figures.troubled(), figures.named().size(), Node::of),
                        figures.unblamedJobs() == 0 ? "" : NUMBERS.grouped(figures.unblamedJobs()),
                        figures.sampled()))
                .orElse(null);
    }
}
