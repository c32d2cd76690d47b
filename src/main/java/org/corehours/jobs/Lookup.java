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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.Tariff;
import org.corehours.findings.CoreThreads;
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
    private final Sacct sacct;
    private int rejections;

    /** The records of one job or array, and those of them that were asked for. A SLUID asks for only one run. */
    private record Asked(List<FoundRun> shown, List<FoundRun> all) {}

    /** The query's period and selection are not used. */
    public Lookup(Query query, Settings settings, Host host) {
        this.query = query;
        this.settings = settings;
        this.host = host;
        this.warnings = new Warnings(new Console(host, false));
        this.zone = query.rules().zone();
        this.sacct = new Sacct(settings.accounting(), zone, host).withDetails();
    }

    /** Prints the jobs that it finds, and then fails if any id was not found. */
    public void print(List<String> typed) {
        typed.stream().filter(id -> !isSluid(id)).forEach(DebugScript::checkJobId);
        List<String> ids =
                typed.stream().map(id -> JobIds.asSluid(id).orElse(id)).toList();
        List<FoundRun> found = find(ids);
        Map<String, List<Asked>> byId = new LinkedHashMap<>();
        ids.forEach(id -> byId.put(id, meantBy(id, found)));
        try {
            printAll(byId.values().stream().flatMap(List::stream).distinct().toList());
        } catch (Printer.PipeClosed e) {
            return;
        }
        byId.values().removeIf(jobs -> !jobs.isEmpty());
        if (!byId.isEmpty()) {
            throw Failure.badInput(notFound(byId.keySet()));
        }
    }

    private static boolean isSluid(String id) {
        return JobIds.asSluid(id).isPresent();
    }

    private static List<Asked> meantBy(String id, List<FoundRun> found) {
        Predicate<FoundRun> isMeant = run -> JobIds.means(id, run.record());
        return separate(isSluid(id) ? found : found.stream().filter(isMeant).toList()).stream()
                .map(job -> new Asked(job.stream().filter(isMeant).toList(), job))
                .filter(job -> !job.shown().isEmpty())
                .toList();
    }

    private String notFound(Set<String> ids) {
        String which = "no job " + String.join(", ", ids)
                + query.format().cluster().map(name -> " on " + name).orElse("");
        if (!query.inputs().isEmpty()) {
            return "the input has " + which;
        }
        return "sacct shows " + which
                + ". A new job takes some seconds to appear, an old one may have been purged, and Slurm may hide other people's"
                + new PurgedJobs(query, command())
                        .remarksOn(ids, host.stop()).stream().map("\n"::concat).collect(Collectors.joining());
    }

    private String command() {
        return settings.site()
                .command()
                .orElseGet(() -> command(host.environment(), System.getProperty("corehours.launcher")));
    }

    private void printAll(List<Asked> jobs) {
        Printer printer = new Printer(host);
        boolean isLive = query.inputs().isEmpty();
        Optional<Controller> controller =
                isLive ? Optional.of(new Controller(settings.accounting(), host)) : Optional.empty();
        JobPage page = new JobPage(
                new Waiting(controller, zone),
                new ExitCodes(() -> isLive && sacct.printsExactCodes()),
                command(),
                new Savings(
                        settings,
                        JobFinder.rulesForAllTime(zone, settings.clusters()),
                        CoreThreads.of(settings, query.inputs(), host)),
                query.form() == Query.Form.IDS
                        ? Optional.empty()
                        : Costs.of(query, settings, host, warnings, this::parentsOf),
                zone,
                Screen.of(host),
                printer);
        if (query.form() == Query.Form.IDS) {
            List<FoundRun> chosen = jobs.stream()
                    .flatMap(job -> chosenByState(job.shown()).stream())
                    .toList();
            Listing.requireOneCluster(
                    chosen.stream().map(FoundRun::cluster).collect(Collectors.toCollection(TreeSet::new)));
            chosen.stream()
                    .map(FoundRun::id)
                    .filter(DebugScript::isJobId)
                    .distinct()
                    .forEach(id -> printer.print(id + "\n"));
        } else {
            String gap = "";
            for (Asked job : jobs) {
                if (!chosenByState(job.shown()).isEmpty()) {
                    printer.print(gap);
                    page.print(chosenByState(job.shown()), job.all());
                    gap = "\n\n";
                }
            }
        }
        if (!jobs.isEmpty()
                && jobs.stream().allMatch(job -> chosenByState(job.shown()).isEmpty())) {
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
            List<String> jobIds = ids.stream()
                    .flatMap(id -> isSluid(id) ? jobsWith(id, given, scratch.file(id)) : Stream.of(id))
                    .distinct()
                    .toList();
            if (jobIds.isEmpty()) {
                return List.of();
            }
            return given.isPresent() ? read(given.get(), jobIds) : askSacct(jobIds, scratch);
        }
    }

    /** The advice for one run depends on the other runs of its job, so a SLUID is first turned into the job's id. */
    private Stream<String> jobsWith(String sluid, Optional<Export> given, Path file) {
        Export export = given.orElseGet(() -> {
            sacct.fetchRun(sluid, file);
            return printedTo(file);
        });
        return read(export, List.of(sluid)).stream()
                .map(run -> DebugScript.isJobId(run.id()) ? run.id() : JobIds.whole(run.id()))
                .filter(DebugScript::isJobId);
    }

    private List<FoundRun> askSacct(List<String> ids, Scratch scratch) {
        List<FoundRun> found = new ArrayList<>(read(fetch(ids, scratch.file("jobs")), ids));
        // sacct finds a task that has not started only by the id of its array.
        List<String> tasks = ids.stream()
                .filter(id -> id.contains("_") && found.stream().noneMatch(run -> JobIds.means(id, run.record())))
                .toList();
        if (!tasks.isEmpty()) {
            found.addAll(
                    read(fetch(tasks.stream().map(JobIds::whole).distinct().toList(), scratch.file("arrays")), tasks));
        }
        return found;
    }

    private Export fetch(List<String> ids, Path file) {
        sacct.fetchJobs(ids, file);
        return printedTo(file);
    }

    private Export printedTo(Path file) {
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
