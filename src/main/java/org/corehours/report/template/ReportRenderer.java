package org.corehours.report.template;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.mail.Letter;
import org.corehours.report.data.Audience;
import org.corehours.report.data.OwnFigures;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;
import org.corehours.report.view.AllocationView;
import org.corehours.report.view.DigestView;
import org.corehours.report.view.Report;
import org.corehours.settings.Address;
import org.corehours.settings.MailSettings;
import org.corehours.settings.Settings;
import org.corehours.text.Numbers;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Hours;
import org.corehours.usage.Period;

/** Turns a period's figures into letters. */
public final class ReportRenderer {
    private final Report report;
    private final Templates templates;

    /** The fields that every template has. */
    private final Map<String, Object> common;

    private final Optional<String> note;

    /** Letters that are {@code corrected} replace ones that were sent before. */
    public ReportRenderer(
            Audience audience,
            Templates templates,
            Settings settings,
            CountingRules rules,
            boolean corrected,
            Optional<String> note) {
        this.note = note;
        this.report = Report.of(audience);
        this.templates = templates;
        MailSettings mail = settings.mail();
        this.common = Map.of(
                "site", settings.site().name(),
                "period", rules.period().toString(),
                "type", audience.type().toString(),
                "corrected", corrected,
                "isGroup", audience.isAboutGroups(),
                "wholeJobs", rules.counting() == Counting.WHOLE_JOBS,
                "contact", mail.replyTo().or(mail::from).map(Address::mailbox).orElse(""),
                "unsubscribe", mail.unsubscribe().map(Address::mailbox).orElse(""));
    }

    public Letter letter(ReportData data, Recipient recipient) {
        Letter letter = templates.letter(
                report.template(),
                templates.subject(common, recipient.id(), recipient.name(), headline(data, recipient.figures())),
                fields(data),
                mostRows -> report.view(data, recipient, mostRows),
                report.attachment(data, recipient));
        List<String> notices = new ArrayList<>(note.stream().toList());
        if (recipient.figures().rows().isEmpty()) {
            notices.add(
                    "After the correction, this report has no jobs in it. The hours in the earlier one do not count.");
        }
        if (!data.dates().byClock().isAfter(data.period().last())) {
            notices.add("This period is not over: the figures are as of "
                    + Period.inProse(data.dates().byClock()) + ", and may still grow.");
        }
        return Notice.onTop(letter, notices);
    }

    /** The one thing that a subject line should say. */
    private static String headline(ReportData data, OwnFigures own) {
        Hours hours = Hours.of(own.rows());
        return AllocationView.headline(own.allocations(), data.dates().today())
                .orElse(Numbers.grouped(hours.cpu()) + " CPU-hours"
                        + (hours.gpu() > 0 ? " and " + Numbers.grouped(hours.gpu()) + " GPU-hours" : ""));
    }

    private Map<String, Object> fields(ReportData data) {
        Map<String, Object> fields = new HashMap<>(common);
        fields.put("siteHasGpus", data.hasGpusOnRecord());
        return fields;
    }

    /** The digest, with a gap that {@link Templates#complete} fills once the reports are out. */
    public Letter digest(ReportData data, List<String> warnings) {
        return templates.letter(
                "digest",
                "Digest of the " + data.type() + " mailing (" + data.period() + ")",
                fields(data),
                mostRows -> DigestView.of(data, warnings, mostRows),
                Optional.empty());
    }
}
