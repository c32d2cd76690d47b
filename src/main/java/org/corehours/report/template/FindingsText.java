package org.corehours.report.template;

import static org.corehours.text.Language.DATES;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.findings.Finding;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.report.view.FindingView;
import org.corehours.report.view.FindingsView;
import org.corehours.settings.MailSettings;
import org.corehours.settings.Settings;
import org.corehours.settings.SettingsFile;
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
                        finding -> naming ? FindingView.naming(finding, Map.of()) : FindingView.own(finding)));
        Map<String, Object> common = Map.of(
                "site",
                settings.site().name(),
                "period",
                DATES.period(period),
                "isGroup",
                naming,
                "siteCommand",
                settings.site().command().orElse(""));
        try {
            return render(model, common, settings.mail(), warnings);
        } catch (Failure e) {
            // This user may not be allowed to read the site's templates, or they may need fields that only a whole
            // report has.
            warnings.add("the findings are in the built-in words: " + e.getMessage());
            return render(model, common, SettingsFile.defaults().mail(), warnings);
        }
    }

    private static String render(Object model, Map<String, Object> common, MailSettings mail, Warnings warnings) {
        return new Templates(mail, warnings)
                .letter("findings", "", common, mostRows -> model, Optional.empty())
                .text();
    }
}
