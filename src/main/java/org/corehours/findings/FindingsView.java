package org.corehours.findings;

import java.util.List;
import java.util.function.Function;
import org.corehours.mail.Capped;

/**
 * The findings of one report.
 *
 * @param rows has the problems, and then the findings that have improved.
 * @param more is the number of problems that were left out.
 */
public record FindingsView(List<FindingView> rows, int more) {

    public static FindingsView of(List<Finding> all, int most, Function<Finding, FindingView> view) {
        long problems = all.stream().filter(finding -> !finding.isImproved()).count();
        return new FindingsView(
                Finding.shown(all, most).stream().map(view).toList(), (int) Math.max(0, problems - most));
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
