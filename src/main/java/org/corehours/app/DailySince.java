package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.launch.BasePath;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.usage.MailingType;

/** Keeps, for each kind of mailing of {@code corehours daily}, its {@link Duty#beginning} or the day on which it was turned off. */
record DailySince(Path file) {

    static DailySince in(BasePath base) {
        return new DailySince(base.archive().resolve("daily-since.txt"));
    }

    static String off(MailingType type) {
        return type + "-off";
    }

    /** Notes that a report which {@code daily} does not mail has stopped. Returns false if {@code daily} mails it, or has never run. */
    boolean turnOff(MailingType type, LocalDate today) {
        Map<String, LocalDate> since = new TreeMap<>(read());
        if (Files.notExists(file) || since.containsKey(type.toString())) {
            return false;
        }
        since.put(off(type), today);
        store(since);
        return true;
    }

    Map<String, LocalDate> read() {
        try {
            return Disk.contents(file).stream()
                    .flatMap(bytes -> new String(bytes, UTF_8).lines())
                    .filter(line -> !line.isBlank())
                    .collect(Collectors.toMap(
                            line -> StringUtils.substringBefore(line, " "),
                            line -> LocalDate.parse(
                                    StringUtils.substringAfter(line, " ").strip()),
                            (first, second) -> second));
        } catch (DateTimeException e) {
            throw Failure.badInput(file + " is not as corehours wrote it; delete it", e);
        }
    }

    void store(Map<String, LocalDate> since) {
        Disk.writeDurably(
                file,
                since.entrySet().stream()
                        .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                        .collect(Collectors.joining()));
    }
}
