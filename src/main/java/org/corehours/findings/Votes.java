package org.corehours.findings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The votes on one node. Each is one user's run, with the chance that it would have failed on a healthy node. */
final class Votes {
    /** The chance that any healthy node at all is named in a report is meant to stay below this. */
    private static final double FALSE_BLAME = 0.01;

    private static final int FEWEST_USERS_FAILED = 3;

    /**
     * What the votes say about a node.
     *
     * @param expected the mean number of users who would have failed on a healthy node
     * @param jobs some of the failed votes; they are kept only for a suspect
     */
    record Result(int usersTested, int usersFailed, double expected, boolean suspect, List<FailedJob> jobs) {
        static final Result UNTESTED = new Result(0, 0, 0, false, List.of());
    }

    private record Vote(double chance, Optional<FailedJob> failure) {}

    private final List<Vote> votes = new ArrayList<>();

    void add(double chance, Optional<FailedJob> failure) {
        votes.add(new Vote(chance, failure));
    }

    Result result(long nodesTested) {
        // The fixed order makes the sums independent of the order of the export.
        double[] chances = votes.stream().mapToDouble(Vote::chance).sorted().toArray();
        List<FailedJob> failed = votes.stream()
                .filter(vote -> vote.failure().isPresent())
                .sorted(Comparator.comparingDouble(Vote::chance)
                        .thenComparing(vote -> vote.failure().orElseThrow().id()))
                .map(vote -> vote.failure().orElseThrow())
                .toList();
        boolean suspect = failed.size() >= FEWEST_USERS_FAILED
                && tail(chances, failed.size()) < FALSE_BLAME / (double) nodesTested;
        return new Result(
                votes.size(),
                failed.size(),
                Arrays.stream(chances).sum(),
                suspect,
                failed.stream().limit(suspect ? FailedJob.MOST_FOR_A_NODE : 0).toList());
    }

    /** The exact chance that at least {@code least} of some independent events happen: the Poisson-binomial tail. */
    static double tail(double[] chances, int least) {
        // Each cell is the chance of exactly that many events so far, and the last cell is for that many or more.
        double[] events = new double[least + 1];
        events[0] = 1;
        for (double chance : chances) {
            for (int count = least - 1; count >= 0; count--) {
                events[count + 1] += events[count] * chance;
                events[count] *= 1 - chance;
            }
        }
        return events[least];
    }
}
