package org.corehours.report.template;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.findings.Finding;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.report.view.Capped;
import org.corehours.report.view.FindingView;
import org.corehours.settings.MailSettings;
import org.corehours.settings.Settings;
import org.corehours.settings.SettingsFile;
import org.corehours.usage.Period;

/** Findings on their own, in the words of the text reports. */
public final class FindingsText {
    private FindingsText() {}

    /** With {@code naming}, each finding says whose it is. */
    public static String of(
            List<Finding> findings, boolean naming, Period period, Settings settings, Warnings warnings) {
        Map<String, Object> model = Map.of(
                "findings",
                Capped.of(
                        findings,
                        findings.size(),
                        finding -> naming ? FindingView.naming(finding, Map.of()) : FindingView.own(finding)));
        Map<String, Object> common =
                Map.of("site", settings.site().name(), "period", period.toString(), "isGroup", naming);
        try {
            return render(model, common, settings.mail(), warnings);
        } catch (Failure e) {
            // The site's templates may be closed to this user, or need fields that only a whole report has.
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
