package org.corehours.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.corehours.platform.Disk;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A base path under test, with its export in jobs.psv and its {@code --out} in out/. */
public record Site(Path folder) {

    public Path file(String name) {
        return folder.resolve(name);
    }

    public Site write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    public Site write(String name, byte[] bytes) {
        Disk.write(file(name), out -> out.write(bytes));
        return this;
    }

    public Site settings(String yaml) {
        return write("site.yml", yaml);
    }

    public Site jobs(Job... jobs) {
        return jobs(List.of(jobs));
    }

    public Site jobs(Collection<Job> jobs) {
        return write("jobs.psv", Job.export(jobs));
    }

    /** The arguments of a report on jobs.psv; with {@link Cli#NOW}, for sponsors, the period is November 2026. */
    public List<String> reportArguments(String type, Object... more) {
        return Cli.words("report", type, "--basepath", folder, "--input", file("jobs.psv"), more);
    }

    /** Runs a report on jobs.psv with {@code --out}. */
    public Outcome report(String type, Object... more) {
        return Cli.corehours(reportArguments(type, "--out", file("out"), more));
    }

    public String read(String name) {
        try {
            return Files.readString(file(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<Map<String, String>> csv(String name) {
        try (var parser = CSVParser.parse(
                read(name), CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.stream().map(record -> record.toMap()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<Map<String, String>> usage() {
        return csv("out/usage.csv");
    }

    public JsonNode summary() {
        return JsonMapper.shared().readTree(read("out/summary.json"));
    }

    /** A text report with its line breaks and alignment taken out, for finding sentences and table rows in. */
    public String prose(String netid) {
        return read("out/reports/" + netid + ".txt").replaceAll("\\s+", " ");
    }
}
