package org.corehours.alerts;

import static org.corehours.platform.Language.DATES;

import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.findings.Finding;
import org.corehours.findings.FindingView;
import org.corehours.findings.FindingsView;
import org.corehours.findings.HelpLinks;
import org.corehours.mail.Letter;
import org.corehours.mail.MailSettings;
import org.corehours.mail.Templates;
import org.corehours.platform.Phrases;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;

/** Turns one reader's alerts into a letter. {@code moment} is the time up to which use is counted. */
record AlertRenderer(
        Templates templates,
        Settings settings,
        Function<NetId, String> nameOf,
        RecentUse recent,
        ZonedDateTime moment) {
    Letter letter(Reader reader) {
        MailSettings mail = settings.get(MailSettings.class);
        List<Finding> findings =
                alerts(reader, Alert.Waste.class).map(Alert.Waste::finding).toList();
        AlertView view = new AlertView(
                settings.site().name(),
                DATES.day(moment.toLocalDate()),
                settings.site().command().orElse(""),
                mail.contact(),
                mail.unsubscribe().map(Address::mailbox).orElse(""),
                DATES.day(moment.toLocalDate()) + ", " + moment.toLocalTime().truncatedTo(ChronoUnit.MINUTES),
                AlertView.allocationsOf(reader, recent, nameOf, moment.toLocalDate(), templates.phrases()),
                alerts(reader, Alert.Full.class)
                        .map(full -> AlertView.of(full, nameOf))
                        .toList(),
                FindingsView.of(
                        findings, findings.size(), finding -> FindingView.own(finding, settings.get(HelpLinks.class))));
        return new Letter(
                subject(view),
                templates.render("watch.txt", view),
                templates.render("watch.html", view),
                Optional.empty());
    }

    private static <T extends Alert> Stream<T> alerts(Reader reader, Class<T> kind) {
        return reader.items().stream()
                .map(Reader.Item::alert)
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** The subject names the most urgent alert, and counts the others. */
    private String subject(AlertView view) {
        Phrases phrases = templates.phrases();
        List<String> headlines = new ArrayList<>();
        view.allocations()
                .forEach(each -> headlines.add(phrases.get(
                        each.usedUp() ? "watch.used-up" : each.atLevel() ? "watch.level" : "watch.expiry",
                        Map.of(
                                "name",
                                each.allocation().name(),
                                "unit",
                                each.allocation().unit(),
                                "share",
                                each.allocation().usedShare(),
                                "atLeast",
                                each.allocation().atLeast(),
                                "ends",
                                each.allocation().ends()))));
        view.filesets()
                .forEach(each -> headlines.add(phrases.get(
                        "watch.storage",
                        Map.of("name", each.label(), "share", each.share(), "inFiles", each.inFiles()))));
        view.findings().rows().stream().limit(1).forEach(any -> headlines.add(phrases.get("watch.finding")));
        return phrases.get(
                "subject.watch",
                Map.of("site", view.site(), "headline", headlines.get(0), "more", headlines.size() - 1));
    }
}
