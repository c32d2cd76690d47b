package org.corehours.batch;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.disk.Disk;
import org.corehours.mail.Mime;
import org.corehours.report.DeliveryView;
import org.corehours.report.Figures;
import org.corehours.report.Letter;
import org.corehours.report.Recipient;
import org.corehours.sacct.Fate;
import org.corehours.settings.Address;
import org.corehours.usage.Sponsor;
import org.corehours.usage.Totals;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What the administrator gets to look at: the printed reports of a dry run, and the files of {@code --out}. */
final class Previews {
    private static final String RULE = "=".repeat(78);

    private final Context context;
    private final ReportRequest request;
    private @Nullable Mime mime;

    Previews(Context context) {
        this.context = context;
        this.request = context.request();
    }

    boolean arePrinted() {
        return request.mode() == ReportRequest.Mode.DRY_RUN && !request.quiet();
    }

    boolean areWanted() {
        return arePrinted() || request.out().isPresent();
    }

    void report(Recipient recipient, Letter letter, Figures figures) {
        print(addressee(recipient), letter);
        request.out().ifPresent(out -> {
            // A Slurm account may be named after the person whose group uses another one.
            boolean clashes = recipient.isAccount()
                    && figures.table().rows().stream()
                            .anyMatch(row -> row.sponsor().equals(Optional.of(Sponsor.person(recipient.netid()))));
            Path name = out.resolve("reports").resolve(Disk.safeName(recipient.netid()) + (clashes ? "~account" : ""));
            write(name, letter);
            Disk.write(Path.of(name + ".eml"), file -> mime().write(letter, recipient, file));
        });
    }

    private String addressee(Recipient recipient) {
        if (recipient.isAccount()) {
            return "nobody (this Slurm account has no sponsor in people.accounts)";
        }
        return recipient.address().map(Address::mailbox).orElse("nobody (no address is known)")
                + (hasUnsubscribed(recipient) ? " (unsubscribed, so it would not be sent)" : "");
    }

    /** The digest as it would be if every server said yes, and the summary. */
    void close(Letter digest, Figures figures) {
        List<Recipient> people = figures.recipients().stream()
                .filter(recipient -> !recipient.isAccount())
                .toList();
        List<Recipient> subscribed =
                people.stream().filter(recipient -> !hasUnsubscribed(recipient)).toList();
        Letter whole = context.templates()
                .complete(
                        digest,
                        new DeliveryView(
                                true,
                                (int) subscribed.stream()
                                        .filter(recipient -> recipient.address().isPresent())
                                        .count(),
                                List.of(),
                                List.of(),
                                people.stream()
                                        .filter(this::hasUnsubscribed)
                                        .map(Recipient::netid)
                                        .toList()));
        if (request.only().isEmpty()) {
            List<Address> admins = context.settings().mail().admins();
            print(
                    admins.isEmpty()
                            ? "nobody (mail.admins is not set)"
                            : admins.stream().map(Address::mailbox).collect(Collectors.joining(", ")),
                    whole);
        }
        request.out().ifPresent(out -> {
            write(out.resolve("digest"), whole);
            Disk.write(
                    out.resolve("summary.json"),
                    JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(summary(figures)) + "\n");
        });
    }

    private Map<String, Object> summary(Figures figures) {
        Map<String, Long> records = new LinkedHashMap<>();
        records.put("read", figures.intake().read());
        Stream.of(Fate.values())
                .forEach(fate -> records.put(fate.toString(), figures.intake().count(fate)));
        Totals totals = Totals.of(figures.table().rows());
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("type", request.type().toString());
        summary.put("start", request.period().first().toString());
        summary.put("end", request.period().last().toString());
        summary.put("records", records);
        summary.put("cpu-seconds", totals.cpuSeconds());
        summary.put("gpu-seconds", totals.gpuSeconds());
        summary.put("users", figures.tally().netids().size());
        summary.put("sponsors", figures.table().bySponsor().size());
        summary.put("unsponsored", figures.unsponsored());
        summary.put("warnings", context.console().warnings());
        summary.put("safeguards", context.guard().remarks());
        return summary;
    }

    private void print(String to, Letter letter) {
        if (arePrinted()) {
            PrintStream out = context.host().out();
            out.print(RULE + "\nTo: " + to + "\nSubject: " + letter.subject() + "\n\n" + letter.text() + "\n");
            out.flush();
        }
    }

    private static void write(Path name, Letter letter) {
        Disk.write(Path.of(name + ".txt"), letter.text());
        Disk.write(Path.of(name + ".html"), letter.html());
    }

    private boolean hasUnsubscribed(Recipient recipient) {
        return context.settings().mail().hasUnsubscribed(request.type(), recipient.netid());
    }

    private Mime mime() {
        if (mime == null) {
            mime = new Mime(
                    context.settings().mail(), request.type(), context.host().clock());
        }
        return mime;
    }
}
