package org.corehours.cli;

import static org.corehours.cli.Arguments.require;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.corehours.batch.JobCommand;
import org.corehours.batch.Jobs;
import org.corehours.batch.centre.CentreJobConfiguration;
import org.corehours.batch.delivery.DeliveryJobConfiguration;
import org.corehours.batch.reports.ReportsJobConfiguration;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.request.BasePath;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.ReportType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code corehours report}: turns the arguments into a request, and runs it. */
@Command(
        abbreviateSynopsis = true,
        header = "The monthly job: usage reports for sponsors, users or the whole centre.",
        description = {
            "Without --email it is a dry run that prints the reports. Sponsors get whole calendar months; users get months from the 15th to the 14th, unless site.user-months is calendar. The centre's report is one page over calendar months, for mail.directors."
        },
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done, or nothing left to do.",
            "1:Failed. The same command carries on from where it stopped.",
            "2:Bad arguments, settings or input.",
            "3:Refused by a safeguard, or another run held the base path for an hour.",
            "4:Finished, but some recipient was refused, has no address, or is uncertain."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours report users --input jobs.psv --start 2026-09-01 --end 2026-09-30",
            "  corehours report sponsors --months 3 --out preview",
            "  corehours report centre --months 12 --out annual",
            "  corehours report sponsors --months 3 --email --redirect-to me@example.edu",
            "  corehours report sponsors --months 3 --email"
        })
final class ReportCommand implements Callable<Integer> {
    static final int CHUNK_RECORDS = 250_000;
    static final Jobs REPORTS_JOBS = new Jobs(ReportsJobConfiguration.class, DeliveryJobConfiguration.class);

    private final Host host;

    @Parameters(
            arity = "0..1",
            paramLabel = "sponsors|users|centre",
            converter = ReportTypeConverter.class,
            description = "Whom the reports are for.")
    private @Nullable ReportType type;

    @Option(
            names = "--report-type",
            order = HelpOrder.RARE,
            paramLabel = "TYPE",
            converter = ReportTypeConverter.class,
            description = "The same as the first argument.")
    private @Nullable ReportType typeOption;

    @Mixin
    private PeriodOptions days = new PeriodOptions();

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(
            names = "--refresh",
            order = HelpOrder.OCCASIONAL,
            description = "Ask sacct for the jobs' steps again, also where the store has them.")
    private boolean refresh;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Also write usage.csv, summary.json, rejected.txt, the digest, scripts/ and reports/ there; for the centre, centre.html and its tables.")
    private @Nullable Path out;

    @Mixin
    private DeliveryOptions delivery = new DeliveryOptions();

    @Option(
            names = "--force",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NAME",
            description =
                    "Override safeguards: too-late, too-soon, canary, private-data, few-rows, gap, unsponsored, history, state; and sponsors, which gives today's sponsors to months that were mailed. It never sends a second copy.")
    private List<String> force = new ArrayList<>();

    @Option(
            names = "--chunk-records",
            order = HelpOrder.RARE,
            paramLabel = "N",
            description = "The most records between two commits of the import. Default: 250000.")
    private int chunkRecords = CHUNK_RECORDS;

    @Mixin
    private OutputOptions output = new OutputOptions();

    ReportCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        ReportType chosen = reportType();
        Mode mode = delivery.mode();
        require(chunkRecords > 0, "--chunk-records must be at least 1");
        boolean centre = chosen == ReportType.CENTRE;
        if (centre) {
            delivery.requireFitForCentre();
        }
        Settings settings = site.settings();
        ZoneId zone = input.periodZone(settings, site.basePath(), host.clock());
        LocalDate today = days.today(host.clock(), zone);
        CountingRules rules = new CountingRules(
                days.period(settings.site().monthsOf(chosen), today),
                zone,
                // The centre's report compares use with each month's capacity, so it cannot count whole jobs.
                centre ? Counting.PERIOD : settings.accounting().count(),
                settings.clusters());
        ReportRequest request = new ReportRequest(
                chosen,
                mode,
                rules,
                today,
                days.isMonthly() && chosen.isScheduled(),
                new BasePath(site.basePath()),
                new ReportRequest.Input(input.inputs(), input.format(zone), refresh, chunkRecords),
                output.into(out),
                delivery.delivery(),
                Arguments.safeguards(force),
                Main.Version.number());
        return (centre ? centreJob(request, settings) : new JobCommand(REPORTS_JOBS, request, settings, host))
                .run()
                .number();
    }

    private JobCommand centreJob(ReportRequest request, Settings settings) {
        if (request.mode().sends()) {
            settings.mail().requireDirectors();
        }
        return new JobCommand(
                new Jobs(CentreJobConfiguration.class, DeliveryJobConfiguration.class),
                request,
                settings.with(settings.mail().forDirectors()),
                host);
    }

    private ReportType reportType() {
        require(
                type == null || typeOption == null || type == typeOption,
                "the first argument and --report-type differ");
        return Optional.ofNullable(type)
                .or(() -> Optional.ofNullable(typeOption))
                .orElseThrow(
                        () -> Failure.badInput(
                                "say whom the reports are for: corehours report sponsors, or corehours report users, or corehours report centre"));
    }
}
