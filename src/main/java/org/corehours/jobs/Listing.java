package org.corehours.jobs;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.corehours.findings.CoreThreads;
import org.corehours.findings.Finding;
import org.corehours.findings.Findings;
import org.corehours.findings.FindingsText;
import org.corehours.findings.Thresholds;
import org.corehours.findings.WasteAccumulator;
import org.corehours.ledger.PastUsage;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.ledger.ingest.ImportPlan;
import org.corehours.ledger.ingest.InputFiles;
import org.corehours.ledger.ingest.MergedRuns;
import org.corehours.ledger.ingest.SacctExport;
import org.corehours.ledger.ingest.Spool;
import org.corehours.people.Directory;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.records.Export;
import org.corehours.records.ReadStatistics;
import org.corehours.records.store.RunStore;
import org.corehours.records.text.ExportFormat;
import org.corehours.settings.Settings;
import org.corehours.slurm.Sacct;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.UsageAccumulator;

/** Prints the runs that the query selects, from sacct or the input, and from the store if this user may read it. */
public final class Listing {
    private final Query query;
    private final Settings settings;
    private final Host host;
    private final Console console;
    private final Warnings warnings;
    private final Sacct sacct;

    public Listing(Query query, Settings settings, Host host) {
        this.query = query;
        this.settings = settings;
        this.host = host;
        this.console = new Console(host, false);
        this.warnings = new Warnings(console);
        this.sacct = new Sacct(settings.accounting(), query.rules().zone(), host);
    }

    public void print() {
        try (Scratch scratch = new Scratch(host.stop())) {
            String self = query.inputs().isEmpty() ? sacct.login() : System.getProperty("user.name");
            Selection selection = query.selection().orElse(Selection.ofUser(self));
            MergedRuns jobs = runs(selection, self, scratch);
            Printer printer = new Printer(host);
            switch (query.form()) {
                case TABLE -> printTable(jobs, selection, printer);
                case CSV -> printCsv(jobs, selection, printer);
                case IDS -> printIds(jobs, selection, printer);
            }
            printer.flush();
        } catch (Printer.PipeClosed e) {
            // This is not an error. A program such as head closes the pipe when it has read enough.
        }
    }

    private MergedRuns runs(Selection selection, String self, Scratch scratch) {
        CountingRules rules = query.rules();
        ExportFormat format = query.format();
        RunStore store = query.archive().isClosedToThisUser()
                ? RunStore.none()
                : query.archive().runs(rules.period().first());
        Optional<Export> given = InputFiles.take(query.inputs(), format, scratch.file("input"), host.in());
        if (given.isPresent()) {
            ImportPlan plan = ImportPlan.of(rules, format.zone(), ImportPlan.Option.LISTS_JOBS);
            return usable(MergedRuns.of(
                    store,
                    plan,
                    Spool.of(given.get(), plan, scratch.file("listed"), host.stop()),
                    Spool.empty(),
                    host.stop()));
        }

        SacctExport slurm = new SacctExport(
                settings.accounting(), query.form() == Query.Form.TABLE ? sacct.withDetails() : sacct, host);
        if (!selection.users().equals(List.of(self))) {
            slurm.hiddenJobs(warnings::add).ifPresent(problem -> warnings.add("jobs may be missing: " + problem));
        }
        Console silent = new Console(host, true);
        ImportPlan bare =
                ImportPlan.of(rules, format.zone(), ImportPlan.Option.LISTS_JOBS, ImportPlan.Option.FROM_SACCT);
        ImportPlan plan = query.form() == Query.Form.IDS ? bare : bare.withStepsThatLackIn(store, 1);
        Spool listed = staged(
                slurm.list(
                        List.of(rules.period()),
                        plan.listedWithSteps(),
                        // Slurm knows no pseudonym, so its runs are chosen from everyone's.
                        selection.users().stream().map(NetId::of).anyMatch(NetId::isPseudonym)
                                ? List.of()
                                : selection.users(),
                        selection.accounts(),
                        scratch.file("slices"),
                        format,
                        silent),
                plan,
                scratch.file("listed"));
        MergedRuns runs = MergedRuns.of(store, plan, listed, Spool.empty(), host.stop());
        if (query.form() == Query.Form.IDS || runs.wantedJobs().isEmpty()) {
            return usable(runs);
        }
        Spool byId = staged(
                slurm.fetch(runs.wantedJobs(), scratch.file("steps"), format, silent), plan, scratch.file("by-id"));
        return usable(MergedRuns.of(store, plan, listed, byId, host.stop()));
    }

    private Spool staged(Export export, ImportPlan plan, Path file) {
        SacctExport.remarksOn(export).forEach(warnings::add);
        return Spool.of(export, plan, file, host.stop());
    }

    private MergedRuns usable(MergedRuns runs) {
        ReadStatistics statistics = runs.statistics();
        statistics.firstRejections().forEach(rejection -> warnings.add("rejected " + rejection));
        statistics.requireReadable(settings.safeguards().maxRejected());
        runs.warnings().forEach(warnings::add);
        return runs;
    }

    private void printCsv(MergedRuns jobs, Selection selection, Printer printer) {
        Chooser chooser = chooser(jobs, selection);
        RunCsv csv = new RunCsv(query.rules(), chooser.census());
        LongAdder rows = new LongAdder();
        printer.print(RunCsv.heading(chooser.costs().isPresent()));
        read(
                jobs,
                run -> chooser.select(run, (part, cost) -> {
                    rows.increment();
                    printer.print(csv.row(part, cost));
                }));
        if (rows.sum() == 0) {
            console.note(nothingFound(selection));
        }
    }

    /** Prints each id once, oldest first. An array's tasks are not folded, so that only the chosen ones are named. */
    private void printIds(MergedRuns jobs, Selection selection, Printer printer) {
        Chooser chooser = chooser(jobs, selection);
        Map<String, Long> starts = new LinkedHashMap<>();
        Set<String> clusters = new TreeSet<>();
        read(
                jobs,
                counted -> chooser.select(counted, (part, cost) -> {
                    Run run = part.counted().run();
                    if (isChosenCluster(run.slurmCluster(), query)) {
                        starts.merge(run.id(), run.begin(), Math::min);
                        clusters.add(run.slurmCluster());
                    }
                }));
        if (starts.isEmpty()) {
            console.note(nothingFound(selection));
        }
        requireOneCluster(clusters);
        starts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(job -> printer.print(job.getKey() + "\n"));
    }

    /** A list of bare ids cannot say which cluster each id belongs to. */
    static void requireOneCluster(Set<String> clusters) {
        if (clusters.size() > 1) {
            throw Failure.badInput("these ids are from several clusters (" + String.join(", ", clusters)
                    + "), and an id means another job on each; choose one with --cluster");
        }
    }

    /** {@code --cluster} may be Slurm's name for a cluster, or the site's. */
    static boolean isChosenCluster(String asInSlurm, Query query) {
        return query.format()
                .cluster()
                .map(name -> name.equalsIgnoreCase(asInSlurm)
                        || name.equalsIgnoreCase(query.rules().clusters().name(asInSlurm)))
                .orElse(true);
    }

    /** Sponsors and costs are worked out only if they are shown, or choose the runs. */
    private Chooser chooser(MergedRuns jobs, Selection selection) {
        boolean needsCosts = query.form() == Query.Form.CSV || query.fund().isPresent();
        Census census = needsCosts || !selection.sponsors().isEmpty()
                ? census(jobs, selection)
                : new Census(selection, query.rules());
        return new Chooser(
                query,
                census,
                needsCosts ? Costs.of(query, settings, host, warnings, census::affiliationOf) : Optional.empty());
    }

    /**
     * The smallest amount for a finding is scaled to the period, also below a month. Without Jobstats, the list can miss idle
     * GPUs that a monthly report finds, because one person's jobs may not show that a GPU model reports its use.
     */
    private void printTable(MergedRuns jobs, Selection selection, Printer printer) {
        Chooser chooser = chooser(jobs, selection);
        JobTable table = new JobTable(query.rules());
        UsageAccumulator usage = new UsageAccumulator(query.rules());
        WasteAccumulator waste =
                new WasteAccumulator(CoreThreads.of(settings, query.inputs(), host), settings.get(Thresholds.class));
        read(jobs, run -> {
            // Other people's runs show which GPUs report their use at all.
            waste.add(run);
            List<CountedRun> parts = new ArrayList<>(1);
            chooser.select(run, (part, cost) -> parts.add(part.counted()));
            // A run is one line of the table, also if it has a part under each of two selected sponsors.
            parts.stream()
                    .findFirst()
                    .map(first -> parts.size() == 1 ? first : run)
                    .ifPresent(selected -> {
                        usage.add(run);
                        table.add(selected);
                    });
        });
        Screen screen = Screen.of(host);
        if (table.isEmpty()) {
            printer.print(screen.paragraph(nothingFound(selection)));
            return;
        }
        Period period = query.rules().period();
        printer.print(screen.paragraph("Jobs " + inWords(selection) + ", " + period) + "\n");
        table.print(!selection.isOnePerson(), screen, printer);
        List<Finding> findings = new Findings(usage, waste, period.months()).all();
        // A finding is about all of a person's jobs. Among the failed ones alone, everyone would seem to fail always.
        if (!findings.isEmpty() && query.states().areAll()) {
            printer.print(
                    screen.refill(FindingsText.of(findings, !selection.isOnePerson(), period, settings, warnings)));
        }
    }

    private String inWords(Selection selection) {
        return selection.inWords()
                + query.fund().map(fund -> " paid by " + fund).orElse("")
                + query.states().inWords();
    }

    private String nothingFound(Selection selection) {
        return "No jobs " + inWords(selection) + " ran in "
                + query.rules().period() + "."
                + (query.selection().isEmpty() ? " --user, --account, --sponsor and --all choose other people's." : "")
                + SubAccounts.remarkOn(selection.accounts(), settings.accounting(), host)
                + (selection.sponsors().isEmpty()
                        ? ""
                        : " Sponsors come from the site's settings, which --basepath names.");
    }

    /** Reads the runs once before any row is printed. Rows can then be printed as they are read.
     */
    private Census census(MergedRuns jobs, Selection selection) {
        try (Directory directory = new Directory(settings, host, warnings)) {
            Census census = new Census(selection, query.rules());
            read(jobs, census::add);
            census.lookUpIn(directory, recordedSponsors(jobs));
            return census;
        }
    }

    /** The sponsors of the period's whole months, and of the year before, which shows who sponsored a deleted account. */
    private RecordedSponsors recordedSponsors(MergedRuns jobs) {
        if (query.archive().isClosedToThisUser()) {
            warnings.add("the sponsors are today's, and may differ from the reports', because you may not read "
                    + query.archive().folder());
            return RecordedSponsors.NONE;
        }
        Period period = query.rules().period();
        Period months = new Period(
                period.first().withDayOfMonth(1).minusMonths(PastUsage.MONTHS_BEFORE),
                YearMonth.from(period.last()).atEndOfMonth());
        return query.archive()
                .past(months, settings.clusters(), jobs.clusters(), warnings)
                .sponsors();
    }

    private void read(MergedRuns jobs, Consumer<CountedRun> each) {
        LongAdder runs = new LongAdder();
        ReadStatistics statistics = jobs.statistics();
        statistics.note(
                ReadStatistics.Oddity.IMPOSSIBLE, jobs.forEach(query.rules(), each.andThen(run -> runs.increment())));
        if (runs.sum() == 0 && !query.inputs().isEmpty()) {
            throw statistics.noRunIn(
                    query.rules().period(), query.rules().zone(), true, "Choose the period with --start and --end");
        }
        statistics.warnings().forEach(warnings::add);
    }
}
