package org.corehours.testing;

import static org.corehours.testing.MailingSite.DUE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A site that is ready to mail. Sponsor s01 vouches for user u01, and so on, and each user has one job that runs through
 * all of 2024. That year is over by any real clock, so the same site serves a process.
 */
public final class MailingSite {
    /** When the sponsors' reports for November 2024 are due. */
    public static final Instant DUE = Instant.parse("2024-12-02T12:00:00Z");

    public static final String ARCHIVED = "archive/cluster_sponsor_user_1Nov2024_30Nov2024.csv";

    private final Site files;
    private final Map<String, Map<String, Object>> settings = new LinkedHashMap<>();

    public MailingSite(Path folder, int smtpPort, int groups) {
        files = new Site(folder);
        set("site.timezone", "UTC").set("people.file", "people.csv").set("accounting.slice-days", 366);
        set("accounting.sacct", folder.resolve("sacct")).set("accounting.sacctmgr", folder.resolve("sacctmgr"));
        set("mail.host", "127.0.0.1").set("mail.port", smtpPort);
        set("mail.from", "reports@example.edu").set("mail.domain", "example.edu");
        set("accounting.scontrol", folder.resolve("scontrol")).set("accounting.sshare", folder.resolve("sshare"));
        set("accounting.sreport", folder.resolve("sreport"));
        program("sacct", "cat \"$(dirname \"$0\")/jobs.psv\"").program("sacctmgr", "echo 'PrivateData = none'");
        groups(groups);
    }

    public static List<String> sponsors(int count) {
        return IntStream.rangeClosed(1, count).mapToObj("s%02d"::formatted).toList();
    }

    /** It is the same job each time that it is asked for. */
    public static Job allYear(String user) {
        return jobOf(user, "2023-12-01").hours(24 * 400);
    }

    private static Job jobOf(String user, String day) {
        return Job.of(user, day).with("JobID", 1_000_000 + Math.floorMod((day + user).hashCode(), 9_000_000));
    }

    /** An hour's job on each of these days of 2024. They are the same jobs each time that they are asked for. */
    public static List<Job> daily(String user, String cluster, String first, String last) {
        return LocalDate.parse("2024-" + first)
                .datesUntil(LocalDate.parse("2024-" + last).plusDays(1))
                .map(day -> jobOf(user, day.toString()).with("Cluster", cluster))
                .toList();
    }

    @SafeVarargs
    public final MailingSite jobs(List<Job>... parts) {
        List<Job> all = new ArrayList<>();
        for (List<Job> part : parts) {
            all.addAll(part);
        }
        files.jobs(all);
        return this;
    }

    public MailingSite groups(int count) {
        List<String> numbers =
                IntStream.rangeClosed(1, count).mapToObj("%02d"::formatted).toList();
        files.jobs(numbers.stream().map(number -> allYear("u" + number)).toList());
        files.write(
                "people.csv",
                numbers.stream()
                        .map(number -> "u#,User #,,s#\ns#,Sponsor #,,\n".replace("#", number))
                        .collect(Collectors.joining("", "netid,name,email,sponsor\n", "")));
        return this;
    }

    /** Sets {@code section.key} in site.yml to a piece of YAML. */
    public MailingSite set(String name, Object value) {
        String[] path = name.split("\\.");
        settings.computeIfAbsent(path[0], section -> new LinkedHashMap<>()).put(path[1], value);
        return writeSettings();
    }

    /** Takes a whole section out of site.yml. */
    public MailingSite without(String section) {
        settings.remove(section);
        return writeSettings();
    }

    private MailingSite writeSettings() {
        var yaml = new StringBuilder();
        settings.forEach((section, keys) -> {
            yaml.append(section + ":\n");
            keys.forEach((key, text) -> yaml.append("  " + key + ": " + text + "\n"));
        });
        files.settings(yaml.toString());
        return this;
    }

    /** Writes the fake sacct or sacctmgr. */
    public MailingSite program(String name, String shell) {
        files.write(name, "#!/bin/sh\n" + shell + "\n").file(name).toFile().setExecutable(true);
        return this;
    }

    public Site files() {
        return files;
    }

    /** Mails the sponsors on the day that their reports are due. */
    public Outcome email(Object... more) {
        return report(DUE, "sponsors", "--email", more);
    }

    public Outcome report(Instant now, String type, Object... more) {
        return Cli.cli().at(now).run(files.reportArguments(type, more));
    }

    /** The same mailing as {@link #email}, as a process that calls the fake sacct. */
    public List<String> command(Object... more) {
        return Cli.words(
                Programs.corehoursCommand(),
                List.of("report", "sponsors", "--email", "--as-of", "2024-12-02", "--basepath", files.folder()),
                more);
    }

    public Outcome run(Object... args) {
        return Cli.cli().at(DUE).run(args, "--basepath", files.folder());
    }

    public JsonNode status() {
        return JsonMapper.shared().readTree(run("status", "--json").ok().out());
    }

    /** How many reports of the latest mailing are in each state that has any. */
    public Map<String, Integer> counts() {
        return latest().path("counts").properties().stream()
                .filter(count -> count.getValue().asInt() > 0)
                .collect(Collectors.toMap(
                        Map.Entry::getKey, count -> count.getValue().asInt()));
    }

    /** Whom {@code status} lists in that state for the latest mailing: a NetID, "copy" or "digest". */
    public List<String> listed(String state) {
        return latest().path("attention")
                .valueStream()
                .filter(entry -> entry.path("state").asString().equals(state))
                .map(entry -> entry.path(entry.path("kind").asString().equals("report") ? "netid" : "kind"))
                .map(JsonNode::asString)
                .toList();
    }

    private JsonNode latest() {
        JsonNode mailings = status().path("mailings");
        return mailings.path(mailings.size() - 1);
    }

    /** Every file under a folder, byte for byte. */
    public Map<String, String> contents(String folder) {
        Path root = files.file(folder);
        try (Stream<Path> tree = Files.walk(root)) {
            Map<String, String> contents = new TreeMap<>();
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
            return contents;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
