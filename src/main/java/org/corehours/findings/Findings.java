package org.corehours.findings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.findings.WasteAccumulator.Spell;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Readership;
import org.corehours.usage.UsageAccumulator;
import org.corehours.usage.UsageKey;

/** Finds the waste that is large enough to report. */
public final class Findings {
    /** Says who sponsors a key's runs at one second. */
    public interface SponsorAtTime {
        Optional<Party> at(UsageKey key, long second);
    }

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
        return among(spells().toList());
    }

    /** Returns each reader's findings. They are based only on the jobs that the reader's report covers. */
    public Map<Party, List<Finding>> by(Readership readership, SponsorAtTime sponsors) {
        Map<Party, List<Spell>> byReader = readership.group(
                spells().toList(), spell -> spell.key().netid(), spell -> sponsors.at(spell.key(), spell.from()));
        Map<Party, List<Finding>> findings = new HashMap<>();
        byReader.forEach((reader, own) -> findings.put(reader, among(own)));
        return findings;
    }

    private Stream<Spell> spells() {
        return usage.keys().stream().flatMap(wastes::spellsOf);
    }

    private List<Finding> among(List<Spell> spells) {
        return spells.stream()
                .collect(Collectors.groupingBy(spell -> spell.key().netid()))
                .entrySet()
                .stream()
                .flatMap(person -> judge(person.getKey(), person.getValue()))
                .sorted(Finding.LARGEST_FIRST)
                .toList();
    }

    private Stream<Finding> judge(NetId netid, List<Spell> spells) {
        Verdict verdict = new Verdict(
                netid, wastes.of(spells), wastes.thresholds(), usage.rules().period(), months);
        return Stream.concat(
                verdict.findings(),
                wastes.longLimit(spells.stream().map(Spell::key).toList(), months).stream());
    }
}
