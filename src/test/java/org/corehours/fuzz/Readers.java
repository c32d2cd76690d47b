package org.corehours.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.corehours.allocations.AllocationFile;
import org.corehours.allocations.SlurmLimits;
import org.corehours.app.SiteSettings;
import org.corehours.ledger.ingest.ExportAlone;
import org.corehours.people.Directory;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Sheet;
import org.corehours.platform.StopSignal;
import org.corehours.platform.Warnings;
import org.corehours.quotas.Storage;
import org.corehours.quotas.StorageSettings;
import org.corehours.records.Export;
import org.corehours.records.ExportFile;
import org.corehours.records.ReadStatistics;
import org.corehours.records.RecordOutcome;
import org.corehours.records.jobstats.Jobstats;
import org.corehours.records.text.ExportFormat;
import org.corehours.scripts.InheritedGpus;
import org.corehours.scripts.Slot;
import org.corehours.scripts.SlotJson;
import org.corehours.settings.AccountingSettings;
import org.corehours.settings.Settings;
import org.corehours.slurm.AccountListing;
import org.corehours.slurm.GpuAccounting;
import org.corehours.slurm.PrivateData;
import org.corehours.slurm.Sreport;
import org.corehours.testing.Cli;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;

/** Puts bytes through the product's readers. They only read: no command or address in an input is ever used. */
final class Readers {
    static final String INPUT = "input";

    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    private static final ClusterRules CLUSTERS = new ClusterRules(Map.of());
    private static final CountingRules YEAR = new CountingRules(
            new Period(LocalDate.of(2026, 1, 1), LocalDate.of(2026, 12, 31)), ZONE, Counting.PERIOD, CLUSTERS);
    private static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    private static final Host HOST = new Host(
            InputStream.nullInputStream(),
            NOWHERE,
            NOWHERE,
            Map.of(),
            Clock.fixed(Cli.NOW, ZONE),
            false,
            new StopSignal());
    private static final Map<Path, Settings> SHEET_SETTINGS = new HashMap<>();

    private Readers() {}

    static void export(byte[] input, Path folder) {
        Export export = new Export(List.of(new ExportFile(save(input, folder), INPUT)), ExportFormat.plain(ZONE));
        ReadStatistics statistics = ExportAlone.readAll(export, YEAR, HOST.stop(), run -> {}, rejection -> {});
        if (!statistics.addsUp()) {
            throw new AssertionError("a record has no outcome, or two: " + statistics.counts());
        }
        if (statistics.count(RecordOutcome.COUNTED) == 0) {
            throw statistics.noRunIn(YEAR.period(), ZONE, true, "");
        }
    }

    /** As a payload's gzip stream, and as its JSON, since no mutation gets past the checksum. */
    static void jobstats(byte[] input) {
        for (byte[] payload : List.of(input, gzip(input))) {
            try {
                new Jobstats().measure(Jobstats.PREFIX + Base64.getEncoder().encodeToString(payload), 3600);
            } catch (Jobstats.Undecodable expected) {
                // The planned end of a bad payload.
            }
        }
    }

    /** As people.csv, as storage.csv, and as a list of UIDs. */
    static void sheets(byte[] input, Path folder) {
        Path file = save(input, folder);
        Settings settings = SHEET_SETTINGS.computeIfAbsent(folder, Readers::namingTheInput);
        orRefused(() -> new Directory(settings, HOST, warnings()));
        orRefused(() -> Storage.quotas(settings.get(StorageSettings.class), Map.of(), Warnings.unheard()));
        Sheet.readWithOrWithoutHeader(file, List.of("uid", "netid")).rows().forEach(row -> row.number("uid"));
    }

    private static Settings namingTheInput(Path folder) {
        String yaml = "people: {file: %s}\nstorage: {file: %s}\n".formatted(INPUT, INPUT);
        return SiteSettings.FILE.find(folder, write(folder.resolve("site.yml"), yaml.getBytes(UTF_8)));
    }

    static void allocations(byte[] input, Path folder) {
        AllocationFile.read(save(input, folder), CLUSTERS, warnings());
    }

    static void settings(byte[] input, Path folder) {
        SiteSettings.FILE.find(folder, save(input, folder));
    }

    static void slot(byte[] input) {
        String text = new String(input, UTF_8);
        Slot slot = Slot.parse("--slot", text);
        SlotJson.of(List.of(slot), List.of("true"));
        InheritedGpus.warnings(slot, Map.of("CUDA_VISIBLE_DEVICES", "0,1", "HIP_VISIBLE_DEVICES", text));
    }

    /** Every command gives the whole input as its answer, and each reader finds its own table in it. */
    static void slurmOutput(byte[] input, Path folder) {
        List<String> print =
                List.of("sh", "-c", "cat \"$0\"", save(input, folder).toString());
        AccountingSettings settings = new AccountingSettings(
                print, print, print, print, print, List.of(), Counting.PERIOD, 120, Duration.ofMinutes(1));
        orRefused(() -> new GpuAccounting(settings, HOST).problems(List.of()));
        orRefused(() -> new PrivateData(settings, HOST).problem());
        orRefused(() -> AccountListing.ask(settings, HOST));
        orRefused(() -> new Sreport(settings, HOST).capacities(Period.monthFrom(LocalDate.of(2024, 11, 1))));
        new SlurmLimits(settings, CLUSTERS, HOST).read();
    }

    static void orRefused(Runnable reading) {
        try {
            reading.run();
        } catch (Failure refusal) {
            if (refusal.getMessage().isBlank()) {
                throw new AssertionError("a refusal names no cause", refusal);
            }
        }
    }

    private static Warnings warnings() {
        return new Warnings(new Console(HOST, true));
    }

    private static Path save(byte[] input, Path folder) {
        return write(folder.resolve(INPUT), input);
    }

    private static Path write(Path file, byte[] bytes) {
        try {
            // Some file systems flush a file that is truncated and rewritten.
            Files.deleteIfExists(file);
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] gzip(byte[] plain) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
