package org.corehours.listing;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.billing.Tariff;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Program;
import org.corehours.host.Warnings;
import org.corehours.ingest.InputFiles;
import org.corehours.people.Directory;
import org.corehours.sacct.Export;
import org.corehours.sacct.ExportFile;
import org.corehours.sacct.FoundRun;
import org.corehours.sacct.JobFinder;
import org.corehours.sacct.JobIds;
import org.corehours.sacct.text.Column;
import org.corehours.settings.Settings;
import org.corehours.slurm.Controller;
import org.corehours.slurm.Sacct;
import org.corehours.tools.script.DebugScript;
import org.corehours.tools.script.Shell;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;
import org.jspecify.annotations.Nullable;

/** Finds jobs by their ids, in the input or with sacct, and prints a page for each. */
public final class Lookup {
    private static final int MOST_REJECTIONS_QUOTED = 5;

    private final Query query;
    private final Settings settings;
    private final Host host;
    private final Warnings warnings;
    private final ZoneId zone;
    private int rejections;

    /** The query's period and selection are not used. */
    public Lookup(Query query, Settings settings, Host host) {
        this.query = query;
        this.settings = settings;
        this.host = host;
        this.warnings = new Warnings(new Console(host, false));
        this.zone = query.rules().zone();
    }

    /** Prints the jobs that it finds, and then fails if any id was not found. */
    public void print(List<String> ids) {
        ids.forEach(DebugScript::checkJobId);
        List<FoundRun> found = find(ids);
        Map<String, List<FoundRun>> byId = new LinkedHashMap<>();
        ids.forEach(id -> byId.put(
                id, found.stream().filter(run -> JobIds.means(id, run.record())).toList()));
        try {
            printAll(byId.values().stream()
                    .flatMap(runs -> separate(runs).stream())
                    .distinct()
                    .toList());
        } catch (Printer.PipeClosed e) {
            return;
        }
        byId.values().removeIf(runs -> !runs.isEmpty());
        if (!byId.isEmpty()) {
            String which = "no job " + String.join(", ", byId.keySet())
                    + query.format().cluster().map(name -> " on " + name).orElse("");
            throw Failure.badInput(
                    query.inputs().isEmpty()
                            ? "sacct shows " + which
                                    + ". A new job takes some seconds to appear, an old one may have been purged, and Slurm may hide other people's"
                            : "the input has " + which);
        }
    }

    private void printAll(List<List<FoundRun>> jobs) {
        Printer printer = new Printer(host);
        JobPage page = new JobPage(
                new Waiting(
                        Optional.of(new Controller(settings.accounting(), host))
                                .filter(any -> query.inputs().isEmpty()),
                        zone),
                settings.site()
                        .command()
                        .orElseGet(() -> command(host.environment(), System.getProperty("corehours.launcher"))),
                new Savings(settings, JobFinder.rulesForAllTime(zone, settings.clusters())),
                Costs.of(query, settings, host, warnings, this::parentsOf)
                        .filter(any -> query.form() != Query.Form.IDS),
                zone,
                Screen.of(host),
                printer);
        if (query.form() == Query.Form.IDS) {
            List<FoundRun> chosen =
                    jobs.stream().flatMap(runs -> chosenByState(runs).stream()).toList();
            Listing.requireOneCluster(
                    chosen.stream().map(FoundRun::cluster).collect(Collectors.toCollection(TreeSet::new)));
            chosen.stream()
                    .map(FoundRun::id)
                    .filter(DebugScript::isJobId)
                    .distinct()
                    .forEach(id -> printer.print(id + "\n"));
        } else {
            String gap = "";
            for (List<FoundRun> runs : jobs) {
                if (!chosenByState(runs).isEmpty()) {
                    printer.print(gap);
                    page.print(chosenByState(runs), runs);
                    gap = "\n\n";
                }
            }
        }
        if (!jobs.isEmpty()
                && jobs.stream().allMatch(runs -> chosenByState(runs).isEmpty())) {
            new Console(host, false)
                    .note("None of these jobs has a run" + query.states().inWords() + ".");
        }
        printer.flush();
    }

    /** If the parents cannot be found, a rate that needs them gives no cost. */
    private Affiliation parentsOf(Period half, UsageKey key) {
        if (settings.billing().tariff().filter(Tariff::selectsByParent).isEmpty()) {
            return Affiliation.NONE;
        }
        try (Directory directory = new Directory(settings, host, warnings)) {
            return new Affiliation(Optional.empty(), "", directory.ancestorsOf(key.cluster(), key.account()));
        } catch (Failure e) {
            warnings.add("the cost is not known: " + e.getMessage());
            return Affiliation.NONE;
        }
    }

    /** Most users run without the site's settings. If their PATH has no corehours, they need this installation's path. */
    static String command(Map<String, String> environment, @Nullable String launcher) {
        return launcher == null
                        || Program.find("corehours", environment.getOrDefault("PATH", ""))
                                .isPresent()
                ? "corehours"
                : Shell.quote(launcher);
    }

    /** Keeps all the records of each job or task that has a run in a chosen state. */
    private List<FoundRun> chosenByState(List<FoundRun> runs) {
        Set<String> ids = runs.stream()
                .filter(run -> run.use()
                        .map(use -> query.states().match(use.run()))
                        .orElse(query.states().match(run.state())))
                .map(FoundRun::id)
                .collect(Collectors.toSet());
        return runs.stream().filter(run -> ids.contains(run.id())).toList();
    }

    private List<FoundRun> find(List<String> ids) {
        try (Scratch scratch = new Scratch(host.stop())) {
            Optional<Export> given = InputFiles.take(query.inputs(), query.format(), scratch.file("input"), host.in());
            if (given.isPresent()) {
                return read(given.get(), ids);
            }
            Sacct sacct = new Sacct(settings.accounting(), zone, host).withDetails();
            List<FoundRun> found = new ArrayList<>(read(fetch(sacct, ids, scratch.file("jobs")), ids));
            // sacct finds a task that has not started only by the id of its array.
            List<String> tasks = ids.stream()
                    .filter(id -> id.contains("_") && found.stream().noneMatch(run -> JobIds.means(id, run.record())))
                    .toList();
            if (!tasks.isEmpty()) {
                found.addAll(read(
                        fetch(
                                sacct,
                                tasks.stream().map(JobIds::whole).distinct().toList(),
                                scratch.file("arrays")),
                        tasks));
            }
            return found;
        }
    }

    private Export fetch(Sacct sacct, List<String> ids, Path file) {
        sacct.fetchJobs(ids, file);
        Sacct.remarksOn(file).forEach(warnings::add);
        return new Export(List.of(new ExportFile(file, "sacct")), query.format());
    }

    private List<FoundRun> read(Export export, List<String> ids) {
        return new JobFinder(export, zone, settings.clusters())
                        .find(ids, host.stop(), rejection -> {
                            if (rejections++ < MOST_REJECTIONS_QUOTED) {
                                warnings.add("rejected " + rejection);
                            }
                        })
                        .stream()
                        .filter(run -> run.cluster().isEmpty() || Listing.isChosenCluster(run.cluster(), query))
                        .toList();
    }

    /** One id can mean several jobs: one on each cluster, each part of a heterogeneous job, and a job of long ago. */
    private static List<List<FoundRun>> separate(List<FoundRun> runs) {
        List<List<FoundRun>> jobs = new ArrayList<>();
        Map<List<String>, List<FoundRun>> latestJobs = new HashMap<>();
        Map<List<String>, Long> ends = new HashMap<>();
        for (FoundRun run : runs) {
            List<String> key = List.of(run.cluster(), run.get(Column.USER), StringUtils.substringBefore(run.id(), '_'));
            if (!ends.containsKey(key) || run.time(Column.SUBMIT) - ArrayRuns.SECONDS_TO_REQUEUE > ends.get(key)) {
                jobs.add(new ArrayList<>());
                latestJobs.put(key, jobs.get(jobs.size() - 1));
            }
            requireNonNull(latestJobs.get(key)).add(run);
            long end = run.use().map(use -> use.run().finish()).orElse(run.time(Column.END));
            ends.merge(key, run.isPending() ? Long.MAX_VALUE : end, Math::max);
        }
        return jobs;
    }
}
