package org.corehours.findings;

import static org.corehours.platform.Language.DATES;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.mail.Templates;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.Period;

/** Renders findings without the rest of a report, with the same templates as the text reports. */
public final class FindingsText {
    private FindingsText() {}

    /** If {@code naming} is true, each finding names the person whom it is about. */
    public static String of(
            List<Finding> findings, boolean naming, Period period, Settings settings, Warnings warnings) {
        Map<String, Object> model = Map.of(
                "findings",
                FindingsView.of(
                        findings.stream()
                                .filter(finding -> !naming || finding.concernsOthers())
                                .toList(),
                        findings.size(),
                        finding -> naming
                                ? FindingView.naming(finding, Map.of())
                                : FindingView.own(finding, settings.get(HelpLinks.class))));
        Map<String, Object> common = Map.of(
                "site",
                settings.site().name(),
                "period",
                DATES.period(period),
                // Whoever asks for a list of jobs gets the advice too, which a sponsor's mail leaves out.
                "isGroup",
                false,
                "siteCommand",
                settings.site().command().orElse(""));
        try {
            return render(model, common, new Templates(settings, warnings));
        } catch (Failure e) {
            // This user may not be allowed to read the site's templates, or they may need fields that only a whole
            // report has.
            warnings.add("the findings are in the built-in words: " + e.getMessage());
            return render(model, common, Templates.builtIn());
        }
    }

    private static String render(Object model, Map<String, Object> common, Templates templates) {
        return templates
                .letter("findings", "", common, mostRows -> model, Optional.empty())
                .text();
    }
}
