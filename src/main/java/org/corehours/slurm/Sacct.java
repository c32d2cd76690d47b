package org.corehours.slurm;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.records.text.DetailedExport;
import org.corehours.records.text.LiveExport;
import org.corehours.settings.AccountingSettings;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;

/**
 * Takes an export from Slurm, a few days at a time. A reply over 3 GiB fails, and sites limit the length of a query.
 */
public final class Sacct {

    private static final String FAILED_NODE = "FailedNode";
    private static final String SLUID = "SLUID";
    private static final String ORIGINAL_SLUID = "OriginalSLUID";
    private static final Pattern VERSION = Pattern.compile("(?m)^slurm\\S* (\\d\\d)\\.(\\d\\d)");
    private static final String FIRST_WITH_EXACT_CODES = "2511";

    private final AccountingSettings settings;
    private final ZoneId zone;
    private final Host host;

    private final boolean withNames;
    private final boolean withSteps;
    private @Nullable List<String> optionalFields;
    private @Nullable Boolean hasExactCodes;

    public Sacct(AccountingSettings settings, ZoneId zone, Host host) {
        this(settings, zone, host, false, true);
    }

    private Sacct(AccountingSettings settings, ZoneId zone, Host host, boolean withNames, boolean withSteps) {
        this.settings = settings;
        this.zone = zone;
        this.host = host;
        this.withNames = withNames;
        this.withSteps = withSteps;
    }

    /** Returns a sacct whose exports are a {@link DetailedExport}, which has the jobs' names. */
    public Sacct withDetails() {
        return new Sacct(settings, zone, host, true, withSteps);
    }

    /** Returns a sacct that leaves out the jobs' steps, which are most of slurmdbd's work. */
    public Sacct withoutSteps() {
        return new Sacct(settings, zone, host, withNames, false);
    }

    /**
     * Splits the period into the slices to ask for. Days that have not begun are left out, because they hold no runs.
     */
    public List<Period> slices(Period period) {
        LocalDate today = LocalDate.ofInstant(host.clock().instant(), zone);
        return Stream.iterate(
                        period.first(),
                        day -> !day.isAfter(period.last()) && (day.equals(period.first()) || !day.isAfter(today)),
                        day -> day.plusDays(settings.sliceDays()))
                .map(day -> new Period(
                        day, Collections.min(List.of(day.plusDays(settings.sliceDays() - 1L), period.last()))))
                .toList();
    }

    /** Returns the name of the user as whom sacct runs. */
    public String login() {
        return SlurmLogin.name(settings, host);
    }

    /** Whether this sacct is known to print an exit code of 128 or more as it is. */
    public boolean printsExactCodes() {
        if (hasExactCodes == null) {
            Matcher version = VERSION.matcher(answerTo("--version"));
            hasExactCodes =
                    version.find() && (version.group(1) + version.group(2)).compareTo(FIRST_WITH_EXACT_CODES) >= 0;
        }
        return hasExactCodes;
    }

    /** Writes the run that has a SLUID. Some versions of sacct print SLUIDs, but refuse to search for one. */
    public void fetchRun(String sluid, Path file) {
        String lacking =
                "sacct finds a job by its SLUID only from Slurm 26.05 on, so give the job's id in place of " + sluid;
        if (!optionalFields().contains(SLUID)) {
            throw Failure.badInput(lacking);
        }
        try {
            fetchJobs(List.of(sluid), file);
        } catch (Failure e) {
            host.stop().check();
            throw optionalFields().contains(ORIGINAL_SLUID)
                    ? e
                    : Failure.badInput(lacking + " (" + e.getMessage() + ")");
        }
    }

    /** Writes every run of some jobs, whatever their dates and owners. The ids must be job ids, and nothing else. */
    public void fetchJobs(Collection<String> ids, Path file) {
        fetchJobsOn("", ids, file);
    }

    /** Writes every run of some jobs on one cluster, whatever their dates. Without a usable name, all clusters are asked. */
    public void fetchJobsOn(String cluster, Collection<String> ids, Path file) {
        call(
                List.of("-a"),
                SlurmQuery.isPlain(cluster) ? List.of(cluster) : settings.clusters(),
                List.of("-j", String.join(",", ids)),
                file);
    }

    /** Writes one slice for some users and accounts. An empty list means all of them. If a name has unusual characters,
     * its list is not passed to sacct, so other people's jobs are included.
     */
    public void fetch(Period slice, List<String> users, List<String> accounts, Path file) {
        List<String> owners =
                new ArrayList<>(arePlainNames(users) ? List.of("-u", String.join(",", users)) : List.of("-a"));
        owners.addAll(arePlainNames(accounts) ? List.of("-A", String.join(",", accounts)) : List.of());
        call(
                owners,
                settings.clusters(),
                List.of("-S", slice.first() + "T00:00:00", "-E", slice.dayAfter() + "T00:00:00"),
                file);
    }

    /** The file appears only if the call succeeds. */
    private void call(List<String> owners, List<String> clusters, List<String> jobs, Path file) {
        List<String> words = new ArrayList<>(settings.sacct());
        words.addAll(owners);
        words.addAll(clusters.isEmpty() ? List.of("-L") : List.of("-M", String.join(",", clusters)));
        // Without -D, the earlier runs of a requeued job are hidden.
        words.addAll(List.of("-D", "-P", "--noconvert"));
        words.addAll(jobs);
        words.addAll(withSteps ? List.of() : List.of("-X"));
        DetailedExport details = withNames ? new DetailedExport(optionalFields()) : null;
        words.addAll(
                details != null
                        ? details.arguments()
                        : List.of("-o", String.join(",", LiveExport.fieldsWith(optionalFields()))));
        Map<String, String> environment = new HashMap<>(host.environment());
        environment.put("SLURM_TIME_FORMAT", "%s");
        environment.put("TZ", posixZone());
        // Without this, sacct cuts the list of an array's waiting tasks at 64 characters.
        environment.put("SLURM_BITSTR_LEN", "0");
        Path partial = Disk.partialBeside(file);
        try {
            List<String> remarks =
                    new SlurmCommand("sacct", words, environment, settings.timeout()).run(partial, host.stop());
            requireWhole(partial, file);
            if (details != null) {
                Disk.write(partial, out -> details.rewrite(partial, out));
            }
            requireExport(partial);
            Disk.delete(remarksFile(file));
            if (!remarks.isEmpty()) {
                Disk.write(remarksFile(file), String.join("\n", remarks) + "\n");
            }
            Disk.move(partial, file);
        } finally {
            Disk.delete(partial);
        }
    }

    /** Slurm has had FailedNode since 23.02, and sacct refuses a whole call for one field that it does not know. */
    private List<String> optionalFields() {
        if (optionalFields == null) {
            List<String> known = List.of(StringUtils.split(answerTo("--helpformat")));
            optionalFields = (withNames ? Stream.of(FAILED_NODE, SLUID, ORIGINAL_SLUID) : Stream.of(FAILED_NODE))
                    .filter(known::contains)
                    .toList();
        }
        return optionalFields;
    }

    private String answerTo(String option) {
        try {
            return SlurmQuery.sacct(settings, host).ask(option);
        } catch (Failure e) {
            // A wrapper may refuse this option. If sacct itself is broken, the call for the export says so.
            host.stop().check();
            return "";
        }
    }

    private static boolean arePlainNames(List<String> names) {
        return !names.isEmpty() && names.stream().allMatch(SlurmQuery::isPlain);
    }

    /** sacct's standard error is kept in a file beside its output, for a command that carries on with that output. */
    private static Path remarksFile(Path slice) {
        return Path.of(slice + ".stderr");
    }

    public static List<String> remarksOn(Path slice) {
        return Files.exists(remarksFile(slice))
                ? Disk.wholeLines(remarksFile(slice))
                        .map(line -> "sacct said: " + line)
                        .toList()
                : List.of();
    }

    /** Checks that the output is complete, because sacct does not notice when the disk fills up. */
    private static void requireWhole(Path partial, Path file) {
        try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            long size = channel.size();
            ByteBuffer last = ByteBuffer.allocate(1);
            // A full disk can also cut the file at the end of a line, so this tests whether the disk has room for more.
            channel.write(ByteBuffer.allocate(1 << 16), size);
            channel.truncate(size).force(true);
            if (size == 0 || channel.read(last, size - 1) < 1 || last.get(0) != '\n') {
                throw Failure.failed(
                        size == 0
                                ? "sacct printed nothing, not even a header"
                                : "sacct's output ends in the middle of a line");
            }
        } catch (IOException e) {
            throw Failure.failed("cannot write " + file, e);
        }
    }

    /** If a login prints a notice and exits 0, its output must not be kept as a finished slice. */
    private void requireExport(Path partial) {
        try {
            LiveExport.textInsteadOfExport(partial, zone).ifPresent(text -> {
                throw Failure.failed("sacct printed no export, but " + text);
            });
        } catch (IOException e) {
            throw Failure.failed("cannot read sacct's output", e);
        }
    }

    /** Returns the zone as a value for TZ. POSIX gives a fixed offset the opposite sign, so west is positive. */
    private String posixZone() {
        if (ZoneId.getAvailableZoneIds().contains(zone.getId()) || !(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        return offset.getTotalSeconds() == 0 ? "UTC" : "UTC" + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds());
    }
}
