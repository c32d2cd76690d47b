package org.corehours.report.view;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.corehours.findings.Finding;
import org.corehours.findings.Fix.Advice;

/**
 * A site's own sentences about findings, from when there were fewer kinds. They are still used where they are true. The
 * built-in ones say the rest, so that no line to paste stands under words that do not fit it.
 */
final class EarlierWords {
    /** Advice that is no longer given, and that such files still ask about. */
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
        boolean knownKind = !finding.isImproved() && !finding.kind().isTimeout();
        return Map.of(
                "title",
                knownKind,
                "finding",
                knownKind && !finding.atMost(),
                "fix",
                KNOWN_ADVICE.contains(finding.fix().advice()));
    }
}
