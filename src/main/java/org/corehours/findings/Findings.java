package org.corehours.findings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Readership;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;

/** Finds the waste that is large enough to report. */
public final class Findings {
    private final UsageAccumulator usage;
    private final WasteAccumulator wastes;

    private final double months;

    /**
     * A period shorter than a month uses the thresholds of a whole month, so that a report on a few days does not raise
     * amounts that a monthly report would ignore.
     */
    public Findings(UsageAccumulator usage, WasteAccumulator wastes) {
        this(usage, wastes, Math.max(1, usage.rules().period().months()));
    }

    /** Waste becomes a finding at {@code months} times the monthly amounts of the thresholds. */
    public Findings(UsageAccumulator usage, WasteAccumulator wastes, double months) {
        this.usage = usage;
        this.wastes = wastes;
        this.months = months;
    }

    /** Returns everyone's findings, largest first. Each finding is based on all of that person's jobs. */
    public List<Finding> all() {
        return among(usage.keys());
    }

    /** Returns each reader's findings. They are based only on the jobs that the reader's report covers. */
    public Map<Party, List<Finding>> by(Readership readership, Function<UsageKey, Optional<Party>> sponsorOf) {
        Map<Party, List<UsageKey>> keys = new HashMap<>();
        usage.keys()
                .forEach(key -> readership
                        .readerOf(key.netid(), sponsorOf.apply(key))
                        .ifPresent(reader -> keys.computeIfAbsent(reader, absent -> new ArrayList<>())
                                .add(key)));
        Map<Party, List<Finding>> findings = new HashMap<>();
        keys.forEach((reader, own) -> findings.put(reader, among(own)));
        return findings;
    }

    private List<Finding> among(List<UsageKey> keys) {
        return keys.stream().collect(Collectors.groupingBy(UsageKey::netid)).entrySet().stream()
                .flatMap(person -> judge(person.getKey(), person.getValue()))
                .sorted(Finding.LARGEST_FIRST)
                .toList();
    }

    private Stream<Finding> judge(NetId netid, List<UsageKey> keys) {
        Verdict verdict = new Verdict(
                netid, wastes.of(keys), wastes.thresholds(), usage.rules().period(), months);
        return Stream.concat(verdict.findings(), wastes.longLimit(keys, months).stream());
    }
}
