package org.corehours.reports.monthly;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.AllocationView;
import org.corehours.findings.Finding;
import org.corehours.findings.FindingView;
import org.corehours.findings.FindingsView;
import org.corehours.platform.Phrases;
import org.corehours.quotas.Fileset;
import org.corehours.quotas.FilesetView;

/**
 * The few things that a sponsor is asked to act on. What can stop the group's jobs comes first, then the hours that are
 * about to be lost, and then waste.
 *
 * @param findings also has the good news, which takes none of the places
 */
record Actions(
        List<AllocationUse> runningOut, List<Fileset> filesets, List<AllocationUse> expiring, List<Finding> findings) {
    private static final int PLACES = Audience.SPONSORS.mostFindings();

    /** The fields for the templates. {@code any} says that something other than a finding is listed. */
    record View(
            boolean any,
            List<AllocationView> runningOut,
            List<FilesetView> filesets,
            List<AllocationView> expiring,
            FindingsView findings) {}

    static Actions of(ReportData data, Recipient sponsor) {
        return of(
                sponsor.figures().allocations(),
                sponsor.party().asPerson().map(data.storage()::projectsOf).orElse(List.of()),
                sponsor.figures().findings(),
                data.dates().latest());
    }

    private static Actions of(
            List<AllocationUse> allocations, List<Fileset> projects, List<Finding> findings, LocalDate today) {
        // Every allocation follows in the next section, but storage comes last. So a fileset always keeps one place.
        List<AllocationUse> runningOut = AllocationView.inOrder(allocations, today).stream()
                .filter(use -> use.isUrgentOn(today))
                .limit(projects.stream().anyMatch(Fileset::isNearlyFull) ? PLACES - 1 : PLACES)
                .toList();
        int free = PLACES - runningOut.size();
        List<Fileset> filesets = projects.stream()
                .filter(Fileset::isNearlyFull)
                .sorted(Comparator.comparingDouble(Fileset::fullness).reversed())
                .limit(free)
                .toList();
        free -= filesets.size();
        List<AllocationUse> expiring = allocations.stream()
                .filter(use -> AllocationView.losesHoursSoon(use, today))
                .sorted(Comparator.comparing(use -> use.lastDay().orElseThrow()))
                .limit(free)
                .toList();
        free -= expiring.size();
        return new Actions(runningOut, filesets, expiring, Finding.shown(findings, free, PLACES));
    }

    View view(ReportData data, Recipient sponsor, Phrases phrases) {
        Function<AllocationUse, AllocationView> allocation =
                use -> AllocationView.of(use, data.dates().latest(), phrases);
        boolean any = !runningOut.isEmpty() || !filesets.isEmpty() || !expiring.isEmpty();
        return new View(
                any,
                runningOut.stream().map(allocation).toList(),
                filesets.stream().map(fileset -> FilesetView.of(fileset, 0)).toList(),
                expiring.stream().map(allocation).toList(),
                FindingsView.of(
                        sponsor.figures().findings(),
                        findings,
                        any,
                        finding -> FindingView.naming(finding, data.names())));
    }
}
