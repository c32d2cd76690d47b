package org.corehours.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.corehours.archive.ClosedBills;
import org.corehours.batch.JobCommand;
import org.corehours.batch.Jobs;
import org.corehours.batch.bill.BillJobConfiguration;
import org.corehours.batch.bill.ClosedBillJobConfiguration;
import org.corehours.batch.delivery.DeliveryJobConfiguration;
import org.corehours.bills.Adjustments;
import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.request.BasePath;
import org.corehours.request.BillRequest;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code corehours bill}: turns the arguments into a request, and runs it. */
@Command(
        abbreviateSynopsis = true,
        header = "One calendar month's bill: lines, totals by fund, and a statement for each fund.",
        description =
                "Without --close it is a dry run that prints the totals by fund. A closed bill never changes, and closing it again does nothing.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done, or nothing left to do.",
            "1:Failed. The same command carries on from where it stopped.",
            "2:Bad arguments, settings or input.",
            "3:Refused by a safeguard, or another run held the base path for an hour.",
            "4:Closed, but some statement was refused, has no address, or is uncertain."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours bill --out preview",
            "  corehours bill --email --redirect-to you@example.edu",
            "  corehours bill --close --email",
            "  corehours bill --month 2026-11 --correct 2026-10 --close",
            "  corehours bill --start 2026-01-01 --end 2026-12-31"
        })
final class BillCommand implements Callable<Integer> {
    private final Host host;

    @Option(
            names = "--month",
            paramLabel = "YYYY-MM",
            converter = MonthConverter.class,
            description = "The month to bill. Default: the last one.")
    private @Nullable YearMonth month;

    @Option(
            names = "--as-of",
            order = HelpOrder.RARE,
            paramLabel = "YYYY-MM-DD",
            converter = PeriodOptions.Day.class,
            description = "Act as if this were today.")
    private @Nullable LocalDate asOf;

    @Option(
            names = "--start",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "DATE",
            converter = PeriodOptions.Day.class,
            description = "With --end: add up the closed bills of these months by fund.")
    private @Nullable LocalDate start;

    @Option(
            names = "--end",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "DATE",
            converter = PeriodOptions.Day.class,
            description = "A day of the last of those months.")
    private @Nullable LocalDate end;

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(
            names = "--refresh",
            order = HelpOrder.OCCASIONAL,
            description = "Changes nothing, because a bill always lists its days afresh, and needs no steps.")
    private boolean refresh;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Also write lines.csv, totals.csv and statements/ there.")
    private @Nullable Path out;

    @Option(names = "--close", description = "Store the bill in archive/bills/, for ever.")
    private boolean close;

    @Option(names = "--email", description = "With --close: mail each statement, and the totals to mail.admins.")
    private boolean email;

    @Option(
            names = "--redirect-to",
            paramLabel = "ADDRESS",
            description = "With --email: a rehearsal. All mail goes there, and nothing is closed.")
    private @Nullable String redirectTo;

    @Option(
            names = "--resend",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "READER",
            description = "With --email: mail the statements of this sponsor's NetID or this fund's address again.")
    private @Nullable List<String> resend;

    @Option(
            names = "--correct",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "YYYY-MM",
            converter = MonthConverter.class,
            description = "Give this closed month today's rates and funds, and put the difference on this bill.")
    private List<YearMonth> corrected = new ArrayList<>();

    @Option(
            names = "--force",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NAME",
            description =
                    "Override safeguards: gap, runaway, unpriced, rates, rejected, funds, history, canary, private-data, state.")
    private List<String> force = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    BillCommand(Host host) {
        this.host = host;
    }

    static final class MonthConverter implements ITypeConverter<YearMonth> {
        @Override
        public YearMonth convert(String text) {
            if (!text.matches("(19|2\\d)\\d\\d-(0[1-9]|1[0-2])")) {
                throw new TypeConversionException("expected a month such as 2026-11 but was '" + text + "'");
            }
            return YearMonth.parse(text);
        }
    }

    @Override
    public Integer call() {
        if (start != null || end != null) {
            printClosedBills();
            return ExitCode.DONE.number();
        }
        Optional<Address> redirect = Arguments.address("--redirect-to", redirectTo);
        Set<NetId> again = Arguments.netids("--resend", resend);
        Arguments.require(email || (redirect.isEmpty() && again.isEmpty()), "--redirect-to and --resend need --email");
        Arguments.require(redirect.isEmpty() || again.isEmpty(), "--resend cannot go with --redirect-to");
        Arguments.require(
                !email || close || redirect.isPresent() || !again.isEmpty(),
                "--email needs --close, because only a closed bill is mailed; --redirect-to rehearses one");
        Mode mode = redirect.isPresent() ? Mode.REHEARSAL : email ? Mode.EMAIL : close ? Mode.ARCHIVE : Mode.DRY_RUN;
        Settings settings = site.settings();
        if (settings.billing().tariff().isEmpty()) {
            throw Failure.badInput("a bill needs charges.currency and charges.rates in the settings");
        }
        ZoneId zone = input.periodZone(settings, site.basePath(), host.clock());
        LocalDate today = requireNonNullElse(asOf, host.today(zone));
        BillRequest bill = new BillRequest(
                requireNonNullElse(month, YearMonth.from(today).minusMonths(1)), new TreeSet<>(corrected));
        if (corrected.stream().anyMatch(other -> !other.isBefore(bill.month()))) {
            throw Failure.badInput("--correct must name a month before the one that is billed, " + bill.month());
        }
        ReportRequest request = new ReportRequest(
                ReportType.BILL,
                mode,
                new CountingRules(Period.monthFrom(bill.month().atDay(1)), zone, Counting.PERIOD, settings.clusters()),
                today,
                false,
                new BasePath(site.basePath()),
                new ReportRequest.Input(input.inputs(), input.format(zone), refresh, ReportCommand.CHUNK_RECORDS),
                output.into(out),
                new ReportRequest.Delivery(Set.of(), redirect, Optional.empty(), again, false, Optional.empty(), false),
                Arguments.safeguards(force),
                Main.Version.number());
        ClosedBills bills = request.basePath().archive().bills();
        boolean isClosed = bills.has(bill.month());
        Arguments.require(
                isClosed || again.isEmpty(),
                "--resend: " + bill.month() + " is not closed; --month chooses another bill");
        if (isClosed) {
            requireWhole(request.basePath(), bill.month()::equals);
            remarkOnClosed(bill, bills, settings);
        }
        Jobs jobs = new Jobs(
                isClosed ? ClosedBillJobConfiguration.class : BillJobConfiguration.class,
                DeliveryJobConfiguration.class,
                List.of(bill));
        ExitCode outcome =
                new JobCommand(jobs, request, settings.with(settings.mail().withoutSamples()), host).run();
        // A period that has been mailed starts no job, and so meets no safeguard.
        if (mode.isDurable() && !bills.has(bill.month())) {
            throw Failure.refused(bills.folderOf(bill.month())
                    + " is missing, although that bill was mailed; restore it from a backup");
        }
        return outcome.number();
    }

    private void printClosedBills() {
        if (start == null
                || end == null
                || month != null
                || close
                || email
                || redirectTo != null
                || resend != null
                || !corrected.isEmpty()) {
            throw Failure.badInput(
                    "--start and --end go together, and only show closed bills; --month chooses the month to bill");
        }
        Arguments.require(!end.isBefore(start), "--end " + end + " is before --start " + start);
        List<YearMonth> months = new Period(start, end)
                .calendarMonths().stream()
                        .map(days -> YearMonth.from(days.first()))
                        .toList();
        BasePath base = site.existingBasePath();
        requireWhole(base, months::contains);
        new ClosedBillsSummary(site.settings(), base.archive().bills(), output.into(out), host).print(months);
    }

    private void requireWhole(BasePath base, Predicate<YearMonth> needed) {
        base.billRegister().problems().forEach((damaged, problem) -> {
            if (needed.test(damaged) && !Arguments.safeguards(force).contains(Safeguard.STATE)) {
                throw Failure.refused("refused by the safeguard state: " + problem);
            }
        });
    }

    /** Closing again must succeed for cron. So a row that came too late fails only a dry run, and the next month's bill. */
    private void remarkOnClosed(BillRequest bill, ClosedBills bills, Settings settings) {
        Console console = new Console(host, output.isQuiet());
        console.note(bill.month() + " is closed already, in " + bills.folderOf(bill.month()) + ".");
        if (!corrected.isEmpty()) {
            console.warn(
                    "a closed bill never changes, so --correct does nothing now; any further correction goes on the next month's bill");
        }
        try {
            Adjustments.read(
                            settings.billing().adjustments(),
                            settings.billing().tariff().orElseThrow().currency(),
                            settings.clusters(),
                            new Warnings(console))
                    .requireOnTimeFor(bills.books(), settings.clusters());
        } catch (Failure late) {
            if (!close && !email) {
                throw late;
            }
            console.warn(late.getMessage());
        }
    }
}
