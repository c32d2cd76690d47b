package org.corehours.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.corehours.batch.JobCommand;
import org.corehours.batch.Jobs;
import org.corehours.batch.delivery.DeliveryJobConfiguration;
import org.corehours.batch.watch.WatchJobConfiguration;
import org.corehours.billing.AllocationBook;
import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.publish.Privacy;
import org.corehours.publish.PublishedFolder;
import org.corehours.request.BasePath;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code corehours watch}: turns the arguments into a request, and runs it. */
@Command(
        abbreviateSynopsis = true,
        header = "The daily job: warns people of allocations that run out or end, and of full storage.",
        description = "Without --email it prints what it would send, and changes nothing. Each alert is sent once.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done, or nothing to send.",
            "1:Failed. The next run sends what is still due.",
            "2:Bad arguments, settings or input.",
            "3:Refused by a safeguard, or another run held the base path for an hour.",
            "4:Finished, but some recipient was refused, has no address, or is uncertain."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours watch",
            "  corehours watch --email --redirect-to me@example.edu",
            "  corehours watch --email --quiet"
        })
final class WatchCommand implements Callable<Integer> {
    private final Host host;

    @Option(
            names = "--as-of",
            order = HelpOrder.RARE,
            paramLabel = "YYYY-MM-DD",
            converter = PeriodOptions.Day.class,
            description = "Act as if this were today, and count use up to the start of this day.")
    private @Nullable LocalDate asOf;

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(names = "--out", paramLabel = "DIR", description = "Also write each message there, as text and as HTML.")
    private @Nullable Path out;

    @Option(names = "--email", description = "Send the alerts, and publish the balances.")
    private boolean email;

    @Option(
            names = "--redirect-to",
            paramLabel = "ADDRESS",
            description = "With --email: a rehearsal. All mail goes there; nothing is published or marked as sent.")
    private @Nullable String redirectTo;

    @Option(
            names = "--force",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NAME",
            description = "Override safeguards: private-data, history, state.")
    private List<String> force = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    WatchCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        if (redirectTo != null && !email) {
            throw Failure.badInput("--redirect-to needs --email");
        }
        Settings settings = site.settings();
        BasePath base = new BasePath(site.basePath());
        ZoneId zone = input.periodZone(settings, site.basePath(), host.clock());
        LocalDate today = requireNonNullElse(asOf, host.today(zone));
        ReportRequest request = new ReportRequest(
                ReportType.WATCH,
                !email ? Mode.DRY_RUN : redirectTo == null ? Mode.EMAIL : Mode.REHEARSAL,
                new CountingRules(days(today), zone, Counting.PERIOD, settings.clusters()),
                today,
                false,
                base,
                new ReportRequest.Input(input.inputs(), input.format(zone), false, ReportCommand.CHUNK_RECORDS),
                output.into(out),
                ReportRequest.Delivery.toEveryone(Arguments.address("--redirect-to", redirectTo)),
                Arguments.safeguards(force),
                Main.Version.number());
        if (!request.mode().isDurable()) {
            return run(request, settings).number();
        }
        // This comes before the job, so that the files are taken back even if a safeguard refuses the job.
        boolean publishes;
        try {
            publishes = withdrawUnlessAllowed(settings, base);
        } catch (Failure e) {
            host.stop().check();
            new Console(host, false).warn(e.getMessage());
            run(request, settings.withoutPublishing());
            throw Failure.failed("the alerts are done, but publish.folder is not up to date");
        }
        Instant began = host.clock().instant();
        ExitCode outcome = run(request, publishes ? settings : settings.withoutPublishing());
        Instant ranAt =
                asOf == null ? host.clock().instant() : asOf.atStartOfDay(zone).toInstant();
        if (publishes) {
            new PublishedFolder(settings.publish().folder().orElseThrow()).confirmWatch(began, ranAt);
        }
        base.archive().watch().ranAt(ranAt);
        return outcome.number();
    }

    private ExitCode run(ReportRequest request, Settings settings) {
        Jobs jobs = new Jobs(WatchJobConfiguration.class, DeliveryJobConfiguration.class);
        return new JobCommand(jobs, request, settings, host).run();
    }

    /** Returns whether the balances are to be published. If Slurm keeps them private, it deletes the published files. */
    private boolean withdrawUnlessAllowed(Settings settings, BasePath base) {
        Optional<Path> folder = settings.publish().folder();
        if (folder.isEmpty()) {
            return false;
        }
        Privacy privacy = new Privacy(settings, base, host);
        List<String> reasons = privacy.reasons(!input.inputs().isEmpty() && !settings.needsSlurmBesidesJobs());
        if (!reasons.isEmpty()) {
            new Console(host, false).warn(Privacy.explain(reasons));
            new PublishedFolder(folder.get()).withdraw();
        }
        privacy.store(reasons);
        return reasons.isEmpty();
    }

    /** The days that give an allocation's pace, and the last day. The days before them come from the ledger's sums. */
    private Period days(LocalDate today) {
        LocalDate last = asOf == null ? today : today.minusDays(1);
        return new Period(last.minusDays(AllocationBook.PACE_DAYS), last);
    }
}
