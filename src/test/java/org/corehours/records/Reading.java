package org.corehours.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.corehours.ledger.ingest.MergedRuns;
import org.corehours.platform.StopSignal;
import org.corehours.records.text.ExportFormat;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.Run;

/** What is made of an export, without the job around it, for tests that read hundreds. */
record Reading(List<Run> runs, List<String> rejections, ReadStatistics statistics) {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static final ClusterRules CLUSTERS = new ClusterRules(Map.of());

    private static final CountingRules YEAR = new CountingRules(
            new Period(LocalDate.of(2026, 1, 1), LocalDate.of(2026, 12, 31)), BERLIN, Counting.PERIOD, CLUSTERS);

    static Reading of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static Reading of(byte[] bytes) {
        return of(bytes, ExportFormat.plain(BERLIN));
    }

    static Reading of(byte[] bytes, ExportFormat format) {
        try {
            Path file = Files.write(Files.createTempFile("export", null), bytes);
            try {
                return of(new Export(List.of(new ExportFile(file, "jobs")), format));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Reading of(Export export) {
        List<String> rejections = new ArrayList<>();
        ReadStatistics statistics = MergedRuns.readAll(export, YEAR, new StopSignal(), run -> {}, rejections::add);
        List<Run> runs = new ArrayList<>();
        try (ExportReader entries = new ExportReader(export.files(), export.format())) {
            JobParser parser = new JobParser(export.format(), YEAR);
            for (JobWithSteps entry = entries.next(); entry != null; entry = entries.next()) {
                runs.addAll(runIn(entry, parser));
            }
        }
        return new Reading(runs, rejections, statistics);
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
