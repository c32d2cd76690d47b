package org.corehours.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.corehours.ledger.ingest.ExportAlone;
import org.corehours.platform.Disk;
import org.corehours.platform.ExitCode;
import org.corehours.platform.StopSignal;
import org.corehours.records.text.ExportFormat;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.CountedRun;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.Run;

/** What is made of an export, without the job around it. {@code runs} has every copy of a run, and {@code counted} has each run of 2026 once. */
public record Reading(List<Run> runs, List<CountedRun> counted, List<String> rejections, ReadStatistics statistics) {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static final ClusterRules CLUSTERS = new ClusterRules(Map.of());

    private static final CountingRules YEAR = new CountingRules(
            new Period(LocalDate.of(2026, 1, 1), LocalDate.of(2026, 12, 31)), BERLIN, Counting.PERIOD, CLUSTERS);

    public static Reading of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static Reading of(byte[]... files) {
        return in(BERLIN, files);
    }

    /** Each file is called "jobs". */
    static Reading in(ZoneId zone, byte[]... contents) {
        List<ExportFile> files = new ArrayList<>();
        try {
            for (byte[] bytes : contents) {
                files.add(new ExportFile(Files.write(Files.createTempFile("export", null), bytes), "jobs"));
            }
            return of(new Export(files, ExportFormat.plain(zone)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            files.forEach(file -> Disk.delete(file.path()));
        }
    }

    static String refusalOf(byte[] export) {
        Throwable refusal = catchThrowable(() -> of(export));
        assertThat(refusal).hasFieldOrPropertyWithValue("exitCode", ExitCode.BAD_INPUT);
        return refusal.getMessage();
    }

    private static Reading of(Export export) {
        List<CountedRun> counted = new ArrayList<>();
        List<String> rejections = new ArrayList<>();
        ReadStatistics statistics = ExportAlone.readAll(export, YEAR, new StopSignal(), counted::add, rejections::add);
        List<Run> runs = new ArrayList<>();
        try (ExportReader entries = new ExportReader(export.files(), export.format())) {
            JobParser parser = new JobParser(export.format(), YEAR);
            for (JobWithSteps entry = entries.next(); entry != null; entry = entries.next()) {
                runs.addAll(runIn(entry, parser));
            }
        }
        return new Reading(runs, counted, rejections, statistics);
    }

    private static List<Run> runIn(JobWithSteps entry, JobParser parser) {
        try {
            JobRecord job = entry.job() == null ? null : parser.parse(entry.job(), entry.steps());
            return job == null
                    ? List.of()
                    : List.of(job.summarised(StepWindow.ALL_TIME).toRun(CLUSTERS));
        } catch (JobParser.Unreadable e) {
            return List.of();
        }
    }

    /** Each as "user CPUs x seconds". */
    List<String> sizes() {
        return runs.stream()
                .map(run -> run.key().netid() + " " + run.cpus() + "x" + run.elapsed())
                .toList();
    }

    static byte[] gzip(byte[] plain) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static byte[] concat(byte[]... parts) {
        var whole = new ByteArrayOutputStream();
        List.of(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
