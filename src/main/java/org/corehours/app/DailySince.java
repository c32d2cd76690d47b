package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.launch.BasePath;
import org.corehours.mail.Mailing;
import org.corehours.mail.Receipt;
import org.corehours.mail.Receipts;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.usage.MailingType;

/**
 * Keeps the {@link Duty#beginning} of each kind of mailing that {@code corehours daily} sends. For each report that has stopped, it keeps
 * the last day that was reported.
 */
record DailySince(BasePath base) {

    static String off(MailingType type) {
        return type + "-off";
    }

    /** Notes that a report has stopped. Returns false if {@code daily} sends it, or if it has never gone out. */
    boolean turnOff(MailingType type) {
        Map<String, LocalDate> since = new TreeMap<>(read());
        Optional<LocalDate> last = lastReportedDay(type).filter(day -> !since.containsKey(type.toString()));
        last.ifPresent(day -> {
            since.put(off(type), day);
            store(since);
        });
        return last.isPresent();
    }

    Optional<LocalDate> lastReportedDay(MailingType type) {
        return Receipts.ofType(base.receipts(), type)
                .map(Receipt::mailing)
                .filter(Mailing::monthly)
                .map(mailing -> mailing.period().last())
                .max(Comparator.naturalOrder());
    }

    private Path file() {
        return base.archive().resolve("daily-since.txt");
    }

    Map<String, LocalDate> read() {
        try {
            return Disk.contents(file()).stream()
                    .flatMap(bytes -> new String(bytes, UTF_8).lines())
                    .filter(line -> !line.isBlank())
                    .collect(Collectors.toMap(
                            line -> StringUtils.substringBefore(line, " "),
                            line -> LocalDate.parse(
                                    StringUtils.substringAfter(line, " ").strip()),
                            (first, second) -> second));
        } catch (DateTimeException e) {
            throw Failure.badInput(file() + " is not as corehours wrote it; delete it", e);
        }
    }

    void store(Map<String, LocalDate> since) {
        Disk.writeDurably(
                file(),
                since.entrySet().stream()
                        .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                        .collect(Collectors.joining()));
    }
}
