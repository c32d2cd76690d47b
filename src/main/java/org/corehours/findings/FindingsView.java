package org.corehours.findings;

import java.util.List;
import java.util.function.Function;
import org.corehours.mail.Capped;

/**
 * The findings of one report.
 *
 * @param rows has the problems, and then the findings that have improved.
 * @param more is the number of problems that were left out.
 * @param continuesList says that the problems follow other things to act on, and so need no heading.
 */
public record FindingsView(List<FindingView> rows, int more, boolean continuesList) {
    public static FindingsView of(List<Finding> all, int most, Function<Finding, FindingView> view) {
        return of(all, Finding.shown(all, most, most), false, view);
    }

    public static FindingsView of(
            List<Finding> all, List<Finding> shown, boolean continuesList, Function<Finding, FindingView> view) {
        return new FindingsView(shown.stream().map(view).toList(), problemsIn(all) - problemsIn(shown), continuesList);
    }

    private static int problemsIn(List<Finding> findings) {
        return (int) findings.stream().filter(finding -> !finding.isImproved()).count();
    }

    boolean any() {
        return !rows.isEmpty();
    }

    Capped<FindingView> problems() {
        return new Capped<>(rows.stream().filter(row -> !row.improved()).toList(), more);
    }

    Capped<FindingView> goodNews() {
        return new Capped<>(rows.stream().filter(FindingView::improved).toList(), 0);
    }
}
