package org.corehours.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.disk.Disk;
import org.corehours.host.Host;
import org.corehours.sacct.Export;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.settings.AccountingSettings;
import org.corehours.settings.Settings;
import org.corehours.slurm.Sacct;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;

/**
 * The export of a period that ends today, for a command that runs every day. sacct is asked for the last seven days
 * each time, because their records still change. An older day is asked for once more, and is then kept.
 */
public final class RollingExport {
    public static final int FRESH_DAYS = 7;

    private final Sacct withoutSteps;
    private final Sacct forFreshDays;
    private final Period period;
    private final LocalDate firstFresh;
    private final Path kept;

    /** {@code folder} holds the kept days. They serve only while sacct would be asked in the same way. */
    public RollingExport(Settings settings, CountingRules rules, Host host, Path folder) {
        AccountingSettings accounting = settings.accounting();
        Sacct sacct = new Sacct(accounting, rules.zone(), host);
        this.withoutSteps = sacct.withoutSteps();
        this.forFreshDays = settings.alerts().findings() ? sacct : withoutSteps;
        this.period = rules.period();
        LocalDate today = host.today(rules.zone());
        this.firstFresh = Collections.min(List.of(period.last(), today)).minusDays(FRESH_DAYS - 1L);
        this.kept =
                folder.resolve(UUID.nameUUIDFromBytes(List.of(accounting.sacct(), accounting.clusters(), rules.zone())
                                .toString()
                                .getBytes(UTF_8))
                        .toString());
    }

    /** Fetches into {@code scratch} what is not kept, and returns the number of calls. Only with {@code keeps} does the folder change. */
    public int fetch(Path scratch, boolean keeps) {
        if (keeps) {
            Disk.list(requireNonNull(kept.getParent())).stream()
                    .filter(other -> !other.equals(kept))
                    .forEach(Disk::delete);
            Disk.list(kept).stream()
                    .filter(file -> daysOf(file)
                            .filter(days -> !days.last().isBefore(period.first()))
                            .isEmpty())
                    .forEach(Disk::delete);
        }
        List<Period> have = slicesIn(kept).keySet().stream().toList();
        List<Period> older = Period.joined(period.days()
                .filter(day -> day.isBefore(firstFresh) && have.stream().noneMatch(days -> days.contains(day))));
        int calls = older.stream()
                .mapToInt(days -> fetch(withoutSteps, days, keeps ? kept : scratch))
                .sum();
        return calls + fetch(forFreshDays, new Period(firstFresh, period.last()), scratch);
    }

    private static int fetch(Sacct sacct, Period days, Path folder) {
        List<Period> slices = sacct.slices(days);
        slices.forEach(slice ->
                sacct.fetch(slice, List.of(), List.of(), Disk.folder(folder).resolve(slice.inFileNames() + ".psv")));
        return slices.size();
    }

    /** The export that {@link #fetch} has made, oldest days first. */
    public Export in(Path scratch, ExportFormat format) {
        return new Export(
                Stream.of(kept, scratch)
                        .flatMap(folder -> slicesIn(folder).entrySet().stream())
                        .sorted(Comparator.comparing(slice -> slice.getKey().first()))
                        .map(slice -> new ExportFile(
                                slice.getValue(), "sacct " + slice.getKey().inDigits()))
                        .toList(),
                format);
    }

    private Map<Period, Path> slicesIn(Path folder) {
        Map<Period, Path> slices = new HashMap<>();
        Disk.list(folder)
                .forEach(file -> daysOf(file).filter(period::overlaps).ifPresent(days -> slices.put(days, file)));
        return slices;
    }

    private static Optional<Period> daysOf(Path file) {
        return Optional.of(file.getFileName().toString())
                .filter(name -> name.endsWith(".psv"))
                .flatMap(name -> Period.fromFileName(StringUtils.substringBeforeLast(name, ".")));
    }
}
