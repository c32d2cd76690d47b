package org.corehours.ledger.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Console;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.records.Export;
import org.corehours.records.ExportFile;
import org.corehours.records.text.ExportFormat;
import org.corehours.settings.AccountingSettings;
import org.corehours.slurm.PrivateData;
import org.corehours.slurm.Sacct;
import org.corehours.usage.Days;
import org.corehours.usage.Period;

/** Takes exports from sacct into a folder: a listing of some days, and then jobs by their ids. */
public final class SacctExport {
    private static final int IDS_QUOTED = 24;

    private final AccountingSettings accounting;
    private final Host host;
    private final Sacct sacct;

    public SacctExport(AccountingSettings accounting, ZoneId zone, Host host) {
        this(accounting, new Sacct(accounting, zone, host), host);
    }

    public SacctExport(AccountingSettings accounting, Sacct sacct, Host host) {
        this.accounting = accounting;
        this.host = host;
        this.sacct = sacct;
    }

    /**
     * Says why sacct would hide other people's jobs from this account. It is empty if sacct shows them all, and also if
     * Slurm cannot be asked, in which case {@code doubt} hears the reason.
     */
    public Optional<String> hiddenJobs(Consumer<String> doubt) {
        try {
            return new PrivateData(accounting, host).problem();
        } catch (Failure e) {
            host.stop().check();
            doubt.accept("cannot tell whether sacct hides other people's jobs: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Lists the runs of some days, slice by slice, into an emptied folder. Empty lists of users and accounts stand for everyone. */
    public Export list(
            List<Period> days,
            Days withSteps,
            List<String> users,
            List<String> accounts,
            Path folder,
            ExportFormat format,
            Console console) {
        Disk.delete(folder);
        return listInto(folder, days, withSteps, users, accounts, format, console);
    }

    /** Lists everyone's runs. It asks sacct only for the days that the folder's slices do not serve. */
    Export listMore(List<Period> days, Days withSteps, Path folder, ExportFormat format, Console console) {
        return listInto(folder, days, withSteps, List.of(), List.of(), format, console);
    }

    private Export listInto(
            Path folder,
            List<Period> days,
            Days withSteps,
            List<String> users,
            List<String> accounts,
            ExportFormat format,
            Console console) {
        Sacct listing = sacct.withoutSteps();
        List<Slice> kept = Slice.in(folder).stream()
                .filter(slice -> slice.serves(days, withSteps))
                .toList();
        Stream<Slice> lacking = days.stream()
                .flatMap(stretch -> stretch
                        .days()
                        .filter(day ->
                                kept.stream().noneMatch(slice -> slice.days().contains(day)))
                        .collect(Collectors.partitioningBy(withSteps::contains))
                        .values()
                        .stream()
                        .flatMap(alike -> Period.joined(alike.stream()).stream())
                        .sorted(Comparator.comparing(Period::first)))
                .flatMap(stretch -> sacct.slices(stretch).stream())
                .map(stretch -> new Slice(stretch, withSteps.contains(stretch.first())));
        return fetchEach(Stream.concat(kept.stream(), lacking).toList(), "Calling sacct", format, console, slice -> {
            ExportFile file = slice.fileIn(folder);
            if (!kept.contains(slice)) {
                (slice.hasSteps() ? sacct : listing).fetch(slice.days(), users, accounts, file.path());
            }
            return file;
        });
    }

    /** The steps of a job that has ended do not change, so those that an interrupted command has left in the folder are kept. */
    public Export fetch(List<WantedJobs.Batch> batches, Path folder, ExportFormat format, Console console) {
        Disk.sweep(folder);
        Sacct listing = sacct.withoutSteps();
        return fetchEach(batches, "Fetching steps", format, console, batch -> {
            Path file = folder.resolve(UUID.nameUUIDFromBytes(batch.toString().getBytes(UTF_8)) + ".psv");
            if (!batch.withSteps() || Files.notExists(file)) {
                (batch.withSteps() ? sacct : listing).fetchJobsOn(batch.cluster(), List.of(batch.ids()), file);
            }
            return new ExportFile(file, "sacct -j " + StringUtils.abbreviate(batch.ids(), IDS_QUOTED));
        });
    }

    private static <T> Export fetchEach(
            List<T> calls, String task, ExportFormat format, Console console, Function<T, ExportFile> call) {
        List<ExportFile> files = new ArrayList<>();
        try (Console.Progress progress = console.progress(task, calls.size())) {
            for (T each : calls) {
                files.add(call.apply(each));
                progress.advance(1);
            }
        }
        return new Export(files, format);
    }

    /** What sacct printed on standard error while it made this export. */
    public static List<String> remarksOn(Export export) {
        return export.files().stream()
                .flatMap(file -> Sacct.remarksOn(file.path()).stream())
                .toList();
    }
}
