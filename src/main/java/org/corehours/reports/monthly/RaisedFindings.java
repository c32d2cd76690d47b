package org.corehours.reports.monthly;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.ledger.Archive;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.SafeCsv;
import org.corehours.platform.Sheet;
import org.corehours.platform.Warnings;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;

/**
 * Stores which findings each mailing contained, so that the next mailing can compare with them. There is one file for
 * each report type and period.
 */
final class RaisedFindings {
    private static final List<String> COLUMNS = List.of("reader", "netid", "finding", "said");
    private static final String RAISED = "raised";
    private static final String IMPROVED = "improved";
    private static final Pattern NAME = Pattern.compile("([a-z]+)_([0-9-]{10})_([0-9-]{10})\\.csv");

    private final Path folder;
    private final MailingType type;

    /** One topic about one person, in one reader's report. */
    record Subject(NetId reader, NetId netid, String topic) {}

    /** A subject that a report raised, or said had improved. */
    record Mention(Subject subject, boolean improved) {}

    /**
     * What earlier mailings told their readers.
     *
     * @param raised the subjects that the last mailing raised
     * @param improved the subjects whose latest mention said "improved", in a mailing whose period overlaps this one
     */
    record Earlier(Set<Subject> raised, Set<Subject> improved) {}

    RaisedFindings(Archive archive, MailingType type) {
        this.folder = archive.folder().resolve("findings");
        this.type = type;
    }

    void record(Period period, List<Mention> mentions) {
        String lines = mentions.stream()
                .map(each -> SafeCsv.line(List.of(
                        each.subject.reader,
                        each.subject.netid,
                        each.subject.topic,
                        each.improved ? IMPROVED : RAISED)))
                .sorted()
                .collect(Collectors.joining());
        Disk.sweep(folder);
        Disk.writeDurably(fileOf(period), SafeCsv.line(COLUMNS) + lines);
    }

    /**
     * Only periods that ended before this one count, so a mailing is never compared with itself. If a file is damaged,
     * the mail leaves out its comparison with that mailing.
     */
    Earlier before(Period period, Warnings warnings) {
        Set<Subject> raised = new HashSet<>();
        Set<Subject> improved = new HashSet<>();
        for (Period earlier : periodsBefore(period, warnings)) {
            boolean isLast =
                    !earlier.dayAfter().isBefore(period.dayAfter().minusMonths(1)) || !earlier.overlaps(period);
            raised.clear();
            for (Mention mention : read(earlier, warnings)) {
                improved.remove(mention.subject);
                if (mention.improved && earlier.overlaps(period)) {
                    improved.add(mention.subject);
                } else if (!mention.improved && isLast) {
                    raised.add(mention.subject);
                }
            }
        }
        return new Earlier(raised, improved);
    }

    private List<Period> periodsBefore(Period period, Warnings warnings) {
        try {
            return Disk.list(folder).stream()
                    .flatMap(file -> periodOf(file).stream())
                    .filter(earlier -> earlier.last().isBefore(period.last())
                            && !earlier.dayAfter().isBefore(period.first()))
                    .sorted(Comparator.comparing(Period::last).thenComparing(Period::first))
                    .toList();
        } catch (Failure unreadable) {
            warn(warnings, unreadable);
            return List.of();
        }
    }

    private Optional<Period> periodOf(Path file) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        try {
            return name.matches() && name.group(1).equals(type.toString())
                    ? Optional.of(new Period(LocalDate.parse(name.group(2)), LocalDate.parse(name.group(3))))
                    : Optional.empty();
        } catch (DateTimeParseException | IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private List<Mention> read(Period period, Warnings warnings) {
        try {
            return Sheet.read(fileOf(period), COLUMNS).rows().stream()
                    .map(RaisedFindings::mention)
                    .toList();
        } catch (Failure damaged) {
            warn(warnings, damaged);
            return List.of();
        }
    }

    private static void warn(Warnings warnings, Failure cause) {
        warnings.add("findings are not compared with an earlier mailing: " + cause.getMessage());
    }

    private static Mention mention(Sheet.Row row) {
        String said = row.required("said");
        if (!said.equals(RAISED) && !said.equals(IMPROVED)) {
            throw row.error("said is neither " + RAISED + " nor " + IMPROVED);
        }
        return new Mention(
                new Subject(
                        NetId.of(SafeCsv.unguard(row.required("reader"))),
                        NetId.of(SafeCsv.unguard(row.required("netid"))),
                        row.required("finding")),
                said.equals(IMPROVED));
    }

    private Path fileOf(Period period) {
        return folder.resolve(type + "_" + period.first() + "_" + period.last() + ".csv");
    }
}
