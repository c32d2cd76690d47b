package org.corehours.jobs;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.Tariff;
import org.corehours.ledger.ingest.InputFiles;
import org.corehours.people.Directory;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Program;
import org.corehours.platform.Shell;
import org.corehours.platform.Warnings;
import org.corehours.records.Export;
import org.corehours.records.ExportFile;
import org.corehours.records.FoundRun;
import org.corehours.records.JobFinder;
import org.corehours.records.JobIds;
import org.corehours.records.text.Column;
import org.corehours.scripts.DebugScript;
import org.corehours.settings.Settings;
import org.corehours.slurm.Controller;
import org.corehours.slurm.Sacct;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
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
                        query.inputs().isEmpty()
                                ? Optional.of(new Controller(settings.accounting(), host))
                                : Optional.empty(),
                        zone),
                settings.site()
                        .command()
                        .orElseGet(() -> command(host.environment(), System.getProperty("corehours.launcher"))),
                new Savings(settings, JobFinder.rulesForAllTime(zone, settings.clusters())),
                query.form() == Query.Form.IDS
                        ? Optional.empty()
                        : Costs.of(query, settings, host, warnings, this::parentsOf),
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
        if (settings.get(BillingSettings.class)
                .tariff()
                .filter(Tariff::selectsByParent)
                .isEmpty()) {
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
        return ReusedIds.separate(
                runs,
                run -> new ReusedIds.Job(
                        run.cluster(), NetId.of(run.get(Column.USER)), StringUtils.substringBefore(run.id(), '_')),
                run -> run.time(Column.SUBMIT),
                run -> run.isPending()
                        ? Long.MAX_VALUE
                        : run.use().map(use -> use.run().finish()).orElse(run.time(Column.END)));
    }
}
