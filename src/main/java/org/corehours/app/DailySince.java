package org.corehours.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.launch.BasePath;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.usage.MailingType;

/** Keeps, for each kind of mailing, the day since which {@code corehours daily} has had it turned on. */
record DailySince(Path file) {

    static DailySince in(BasePath base) {
        return new DailySince(base.archive().resolve("daily-since.txt"));
    }

    /** A kind that is not on record begins today. A kind that is turned off is forgotten. */
    Map<MailingType, LocalDate> of(List<Duty> duties, LocalDate today) {
        Map<String, LocalDate> stored = read();
        Map<MailingType, LocalDate> since = new EnumMap<>(MailingType.class);
        duties.forEach(
                duty -> since.put(duty.type(), stored.getOrDefault(duty.type().toString(), today)));
        return since;
    }

    private Map<String, LocalDate> read() {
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

    void store(Map<MailingType, LocalDate> since) {
        Disk.writeDurably(
                file,
                since.entrySet().stream()
                        .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
                        .collect(Collectors.joining()));
    }
}
