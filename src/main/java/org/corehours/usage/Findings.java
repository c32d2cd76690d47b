package org.corehours.usage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the waste that is worth a word. */
public final class Findings {
    private final Thresholds thresholds;
    private final double months;

    private Findings(Rules rules) {
        this.thresholds = rules.thresholds();
        // A report on a few days should not nag about amounts that a month's report would let pass.
        this.months = Math.max(1, rules.period().months());
    }

    /** Each person's findings, from all of their jobs. */
    public static Map<String, List<Finding>> byUser(Tally tally) {
        return by(tally, key -> Optional.of(key.netid()));
    }

    /** Each group's findings, only from the jobs run under its sponsor. */
    public static Map<Sponsor, List<Finding>> bySponsor(Tally tally, Roster roster) {
        return by(tally, roster::sponsorOf);
    }

    private static <K> Map<K, List<Finding>> by(Tally tally, Function<UsageKey, Optional<K>> readerOf) {
        Map<K, Map<String, List<Waste>>> wastes = new HashMap<>();
        tally.ledgers()
                .forEach((key, ledger) -> readerOf.apply(key)
                        .ifPresent(reader -> wastes.computeIfAbsent(reader, absent -> new HashMap<>())
                                .computeIfAbsent(key.netid(), absent -> new ArrayList<>())
                                .add(ledger.waste())));
        Findings judge = new Findings(tally.rules());
        Map<K, List<Finding>> findings = new HashMap<>();
        wastes.forEach((reader, people) -> findings.put(
                reader,
                people.entrySet().stream()
                        .flatMap(person -> judge.judge(person.getKey(), person.getValue()))
                        .sorted(Finding.LARGEST_FIRST)
                        .toList()));
        return findings;
    }

    private Stream<Finding> judge(String netid, List<Waste> parts) {
        Waste waste = new Waste();
        parts.forEach(waste::add);
        Stream<Finding> failures = Stream.of(
                        failed(
                                Finding.Kind.FAILED_CPU_HOURS,
                                netid,
                                waste,
                                thresholds.failed().cpuHours()),
                        failed(
                                Finding.Kind.FAILED_GPU_HOURS,
                                netid,
                                waste,
                                thresholds.failed().gpuHours()))
                .flatMap(Optional::stream);
        return Stream.of(
                        idle(Finding.Kind.IDLE_GPUS, netid, waste, thresholds.gpus(), Fix::forGpus),
                        idle(Finding.Kind.IDLE_CPUS, netid, waste, thresholds.cpus(), Fix::forCpus),
                        idle(
                                Finding.Kind.UNUSED_MEMORY,
                                netid,
                                waste,
                                thresholds.memory(),
                                jobs -> Fix.forMemory(jobs, waste.peakNodeBytes())),
                        failures.min(Finding.LARGEST_FIRST))
                .flatMap(Optional::stream);
    }

    private Optional<Finding> idle(
            Finding.Kind kind,
            String netid,
            Waste waste,
            Thresholds.Idle threshold,
            Function<List<WorstJob>, Fix> fix) {
        Waste.Evidence evidence = waste.of(kind.way);
        List<WorstJob> jobs = evidence.worst().list();
        if (!threshold.enabled()
                || evidence.use().ratio() >= threshold.below()
                || !isLarge(evidence, threshold.hours())) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                kind, netid, evidence.use().percent().orElseThrow(), evidence.lostHours(), jobs, fix.apply(jobs)));
    }

    private Optional<Finding> failed(Finding.Kind kind, String netid, Waste waste, double hours) {
        Waste.Evidence evidence = waste.of(kind.way);
        if (!thresholds.failed().enabled()
                || evidence.use().unusedRatio() < thresholds.failed().above()
                || !isLarge(evidence, hours)) {
            return Optional.empty();
        }
        int percent = 100 - evidence.use().percent().orElseThrow();
        return Optional.of(new Finding(
                kind, netid, percent, evidence.lostHours(), evidence.worst().list(), new Fix(Fix.Advice.DEBUG, 0, 0)));
    }

    private boolean isLarge(Waste.Evidence evidence, double hoursEachMonth) {
        return evidence.use().unused() > 0
                && evidence.lostHours() >= hoursEachMonth * months
                && !evidence.worst().list().isEmpty();
    }
}
