package org.corehours.app;

import static org.corehours.app.Arguments.require;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.mail.MailSettings;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.reports.centre.CentreTask;
import org.corehours.reports.monthly.Audience;
import org.corehours.reports.monthly.ReportsTask;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
import org.corehours.usage.Months;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code corehours report}: turns the arguments into a request, and runs it. */
@Command(
        abbreviateSynopsis = true,
        header = "Makes the usage reports for sponsors, users or the whole centre.",
        description = {
            "Without --email or --archive, it is a dry run that prints the reports. The default period is the last month that is over. A user's month is from the 15th to the 14th, unless site.user-months is calendar.",
            "Its safeguards are too-late, too-soon, canary, private-data, few-rows, gap, unsponsored, history and state. --force sponsors gives today's sponsors to months that were mailed."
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

    private final Host host;

    @Parameters(
            arity = "0..1",
            paramLabel = "sponsors|users|centre",
            converter = ReportTypeConverter.class,
            description = "Whom the reports are for.")
    private @Nullable MailingType type;

    @Option(
            names = "--report-type",
            order = HelpOrder.RARE,
            paramLabel = "TYPE",
            converter = ReportTypeConverter.class,
            description = "The same as the first argument.")
    private @Nullable MailingType typeOption;

    @Mixin
    private PeriodOptions days = new PeriodOptions();

    @Mixin
    private LaunchOptions launch = new LaunchOptions();

    @Option(
            names = "--refresh",
            order = HelpOrder.OCCASIONAL,
            description = "Ask sacct for the jobs' steps again, also where the store has them.")
    private boolean refresh;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Also write the reports, the digest and the CSV files there.")
    private @Nullable Path out;

    @Mixin
    private DeliveryOptions delivery = new DeliveryOptions();

    @Option(
            names = "--chunk-records",
            order = HelpOrder.RARE,
            paramLabel = "N",
            description = "The most records between two commits of the import. Default: 250000.")
    private int chunkRecords = Request.Input.USUAL_CHUNK_RECORDS;

    ReportCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        MailingType chosen = reportType();
        Mode mode = delivery.mode();
        require(chunkRecords > 0, "--chunk-records must be at least 1");
        return Audience.of(chosen)
                .map(audience -> reportTo(audience, mode))
                .orElseGet(() -> reportOnCentre(mode))
                .number();
    }

    private ExitCode reportTo(Audience audience, Mode mode) {
        Settings settings = launch.site.settings();
        Request request = request(
                audience.type(),
                mode,
                audience.monthsAt(settings.site()),
                settings.accounting().count(),
                settings);
        return launch.run(new ReportsTask(audience), request, settings, host);
    }

    /** The centre's report compares use with each month's capacity, so it cannot count whole jobs. */
    private ExitCode reportOnCentre(Mode mode) {
        delivery.requireFitForCentre();
        Settings settings = launch.site.settings();
        Request request = request(MailingType.CENTRE, mode, Months.CALENDAR, Counting.PERIOD, settings);
        MailSettings mail = settings.get(MailSettings.class);
        if (mode.sends()) {
            mail.requireDirectors();
        }
        return launch.run(new CentreTask(), request, settings.with(mail.forDirectors()), host);
    }

    private Request request(MailingType chosen, Mode mode, Months months, Counting counting, Settings settings) {
        ZoneId zone = launch.zone(settings, host);
        LocalDate today = days.asOf.today(host, zone);
        CountingRules rules = new CountingRules(days.period(months, today), zone, counting, settings.clusters());
        return launch.request(chosen, mode, rules, today, out, delivery.delivery())
                .with(days.isMonthly() && chosen.isScheduled(), refresh, chunkRecords);
    }

    private MailingType reportType() {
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
