package org.corehours.ingest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.sacct.Export;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.settings.AccountingSettings;
import org.corehours.slurm.PrivateData;
import org.corehours.slurm.Sacct;
import org.corehours.usage.Period;

/** Takes a period's export from sacct, slice by slice, into a folder. */
public final class SacctExport {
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

    /**
     * Calls sacct for each slice that the folder does not hold yet, and returns how many calls that took. Empty lists of
     * users and accounts stand for everyone.
     */
    public int fetch(Period period, Path folder, List<String> users, List<String> accounts, Console console) {
        return fetch(period, folder, users, accounts, console, () -> {}, slice -> {});
    }

    /** Fetches in the same way. {@code ready} gets each slice in order, as soon as the folder holds it. */
    public int fetch(
            Period period,
            Path folder,
            List<String> users,
            List<String> accounts,
            Console console,
            Runnable beforeEachCall,
            Consumer<ExportFile> ready) {
        List<Period> slices = sacct.slices(period);
        int calls = 0;
        try (Console.Progress progress = console.progress("Calling sacct", slices.size())) {
            for (Period slice : slices) {
                ExportFile file = fileOf(slice, folder);
                if (Files.notExists(file.path())) {
                    beforeEachCall.run();
                    sacct.fetch(slice, users, accounts, file.path());
                    calls++;
                }
                ready.accept(file);
                progress.advance(1);
            }
        }
        return calls;
    }

    /** The export that {@link #fetch} has put into the folder. */
    public Export in(Path folder, Period period, ExportFormat format) {
        return new Export(
                sacct.slices(period).stream()
                        .map(slice -> fileOf(slice, folder))
                        .toList(),
                format);
    }

    /** What sacct printed on standard error while it made this export. */
    public static List<String> remarksOn(Export export) {
        return export.files().stream()
                .flatMap(file -> Sacct.remarksOn(file.path()).stream())
                .toList();
    }

    private static ExportFile fileOf(Period slice, Path folder) {
        return new ExportFile(folder.resolve(slice.first() + ".psv"), "sacct " + slice.inDigits());
    }

    /** Asks sacct for every run of some jobs, whatever their dates. */
    public Export fetchJobs(Collection<String> ids, Path folder, ExportFormat format) {
        Path file = folder.resolve("jobs.psv");
        sacct.fetchJobs(ids, file);
        return new Export(List.of(new ExportFile(file, "sacct --jobs")), format);
    }
}
