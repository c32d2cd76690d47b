package org.corehours.billing;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.usage.ClusterRules;

/** Finds the slips in a site's rates. */
record RateReview(Tariff tariff, KnownNames known) {
    /** The rates that can never apply as they are written. A bill is refused for them. */
    List<String> faults() {
        return describe(at -> obstacleOf(at).map("can never apply, because "::concat).stream());
    }

    /** The rates that name something unknown. That may be a slip, or something that has not been used yet. */
    List<String> doubts() {
        return describe(at -> unknownNames(rate(at).selector()).map("names "::concat));
    }

    List<String> all() {
        return Stream.concat(faults().stream(), doubts().stream()).toList();
    }

    private List<String> describe(IntFunction<Stream<String>> remarks) {
        return IntStream.range(0, tariff.rates().size())
                .boxed()
                .flatMap(at -> remarks.apply(at).map(remark -> "charges.rates: " + nameOf(at) + " " + remark))
                .toList();
    }

    /** A rate takes the place of the first rate that has the same selector and has begun by its own first month. */
    private Optional<String> obstacleOf(int at) {
        Rate own = rate(at);
        for (int other = 0; other < at; other++) {
            if (rate(other).selector().equals(own.selector())
                    && rate(other).from().equals(own.from())) {
                return Optional.of(nameOf(other) + " is for the same jobs and months");
            }
        }
        return IntStream.range(0, at)
                .filter(other -> rate(other).hasBegunIn(own.firstMonth()))
                .filter(other -> rate(other).selector().covers(own.selector(), known::isBelow))
                .boxed()
                .findFirst()
                .filter(first -> !rate(first).selector().equals(own.selector()))
                .map(first -> nameOf(first) + " comes first and matches all its jobs; move it above that rate");
    }

    private Stream<String> unknownNames(Selector selector) {
        return Stream.of(
                        selector.cluster()
                                .flatMap(name ->
                                        KnownNames.unknown("cluster", name, known.clusters, name::equalsIgnoreCase)),
                        selector.partition()
                                .flatMap(name -> KnownNames.unknown(
                                        "partition", name, known.partitions, real -> ClusterRules.means(name, real))),
                        selector.qos().flatMap(name -> KnownNames.unknown("QOS", name, known.qoses, name::equals)),
                        selector.account().flatMap(known::unknownAccount),
                        selector.under().flatMap(known::unknownAccount))
                .flatMap(Optional::stream);
    }

    private Rate rate(int at) {
        return tariff.rates().get(at);
    }

    private String nameOf(int at) {
        return "rate " + (at + 1) + " " + rate(at).scope();
    }
}
