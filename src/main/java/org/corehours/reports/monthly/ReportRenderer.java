package org.corehours.reports.monthly;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.corehours.allocations.AllocationView;
import org.corehours.mail.Letter;
import org.corehours.mail.MailSettings;
import org.corehours.mail.Notice;
import org.corehours.mail.Templates;
import org.corehours.platform.Phrases;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Hours;
import org.corehours.usage.Period;

/** Turns a period's figures into letters. */
final class ReportRenderer {
    private final Report report;
    private final Templates templates;
    private final Phrases phrases;

    /** Every template can use these fields. */
    private final Map<String, Object> common;

    private final Optional<String> note;
    private final List<SiteNotices.Paragraph> siteNotices;

    /** If {@code corrected} is true, the letters replace ones that were sent before. */
    ReportRenderer(
            Audience audience,
            Templates templates,
            Settings settings,
            CountingRules rules,
            boolean corrected,
            Optional<String> note,
            List<SiteNotices.Paragraph> siteNotices) {
        this.siteNotices = siteNotices;
        this.note = note;
        this.report = Report.of(audience);
        this.templates = templates;
        this.phrases = templates.phrases();
        MailSettings mail = settings.get(MailSettings.class);
        this.common = Map.of(
                "site", settings.site().name(),
                "period", DATES.period(rules.period()),
                "siteCommand", settings.site().command().orElse(""),
                "notices", siteNotices,
                "type", audience.type().toString(),
                "corrected", corrected,
                "isGroup", audience.isAboutGroups(),
                "wholeJobs", rules.counting() == Counting.WHOLE_JOBS,
                "contact", mail.contact(),
                "unsubscribe", mail.unsubscribe().map(Address::mailbox).orElse(""));
    }

    Letter letter(ReportData data, Recipient recipient) {
        Letter letter = templates.letter(
                report.template(),
                templates.subject(common, recipient.id(), recipient.name(), headline(data, recipient.figures())),
                fields(data),
                mostRows -> report.view(data, recipient, mostRows, phrases),
                report.attachment(data, recipient));
        List<String> notices = new ArrayList<>(note.stream().toList());
        OwnFigures.Caveats caveats = recipient.figures().caveats();
        if (recipient.figures().rows().isEmpty()) {
            notices.add(phrases.get(caveats.hoursRemoved() ? "notice.no-jobs" : "notice.only-allocations"));
        }
        if (caveats.atLeast()) {
            notices.add(phrases.get("notice.at-least"));
        }
        if (!caveats.fromHistory().isEmpty()) {
            notices.add(phrases.get("notice.from-history", Map.of("days", stretches(caveats.fromHistory()))));
        }
        if (!data.dates().byClock().isAfter(data.period().last())) {
            notices.add(phrases.get(
                    "notice.not-over", Map.of("day", DATES.day(data.dates().byClock()))));
        }
        return Notice.onTop(withSiteNotices(letter), notices);
    }

    /** A template that the site has changed may have no place for the site's notices. They then stand above the report. */
    private Letter withSiteNotices(Letter letter) {
        if (siteNotices.isEmpty()) {
            return letter;
        }
        UnaryOperator<String> missing = form -> templates.includes(report.template() + form, "notices" + form)
                ? ""
                : templates.render("notices" + form, common);
        return Notice.onTop(letter, missing.apply(".txt"), missing.apply(".html"));
    }

    /** Returns the most important fact for the subject line: an urgent allocation, or else the hours. */
    private String headline(ReportData data, OwnFigures own) {
        Hours hours = Hours.of(own.rows());
        return AllocationView.headline(own.allocations(), data.dates().latest(), phrases)
                .orElseGet(() -> phrases.get(
                        "headline.hours",
                        Map.of(
                                "atLeast",
                                own.caveats().atLeast(),
                                "cpuHours",
                                NUMBERS.grouped(hours.cpu()),
                                "gpuHours",
                                hours.gpu() > 0 ? NUMBERS.grouped(hours.gpu()) : "")));
    }

    private static String stretches(List<Period> halves) {
        return Period.joined(halves.stream().flatMap(Period::days)).stream()
                .map(DATES::period)
                .collect(Collectors.joining("; "));
    }

    private Map<String, Object> fields(ReportData data) {
        Map<String, Object> fields = new HashMap<>(common);
        fields.put("siteHasGpus", data.hasGpusOnRecord());
        // A site's own text without that table still gives each person's charges, and its own HTML may point to them.
        fields.put(
                "hasPeopleTable",
                templates.includes(report.template() + ".txt", "people.txt") && !templates.isChanged("people.html"));
        return fields;
    }

    /**
     * Renders the digest with a placeholder, which {@link Templates#complete} fills after the reports have been sent.
     */
    Letter digest(ReportData data, List<String> warnings) {
        return templates.letter(
                "digest",
                phrases.get(
                        "subject.digest",
                        Map.of("type", data.type().toString(), "period", DATES.period(data.period()))),
                fields(data),
                DigestView.of(data, warnings, phrases),
                Optional.empty());
    }
}
