package org.corehours.report.view;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.corehours.findings.Finding;
import org.corehours.findings.Fix.Advice;

/**
 * Decides whether a site's own sentences from release 1.0.0, which had fewer kinds of finding, are true of a finding.
 * If they are not, the built-in sentences are used, so that the lines to paste always match the words above them.
 */
final class EarlierWords {
    /** This advice is no longer given, but templates from release 1.0.0 still use its field. */
    static final Map<String, Boolean> RETIRED_ADVICE = Map.of("fewer-nodes", false);

    private static final Set<Advice> KNOWN_ADVICE = EnumSet.of(
            Advice.GPUS_NEVER_USED,
            Advice.FEWER_GPUS,
            Advice.GPUS_UNDERFED,
            Advice.FEWER_CPUS,
            Advice.CPUS_VARY,
            Advice.LESS_MEMORY,
            Advice.MEMORY_VARIES,
            Advice.DEBUG);

    private EarlierWords() {}

    static Map<String, Boolean> thatFit(Finding finding) {
        boolean knownKind = !finding.isImproved()
                && !finding.kind().isTimeout()
                && finding.limit().isEmpty();
        return Map.of(
                "title",
                knownKind,
                "finding",
                knownKind && !finding.atMost(),
                "fix",
                KNOWN_ADVICE.contains(finding.fix().advice()));
    }
}
