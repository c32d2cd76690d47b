package org.corehours.app;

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
import org.corehours.billing.Adjustments;
import org.corehours.billing.BillRegister;
import org.corehours.billing.BillTask;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.ClosedBills;
import org.corehours.billing.ClosedBillsSummary;
import org.corehours.launch.BasePath;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.mail.MailSettings;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code corehours bill}: turns the arguments into a request, and runs it. */
@Command(
        abbreviateSynopsis = true,
        header = "Makes, closes and mails a month's bill, with a statement for each fund.",
        description =
                "Without --close it is a dry run that prints the totals by fund. A closed bill never changes, and closing it again does nothing."
                        + " Its safeguards are gap, runaway, unpriced, rates, rejected, funds, history, canary, private-data and state.",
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

    @Mixin
    private AsOfOption asOf = new AsOfOption();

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
    private LaunchOptions launch = new LaunchOptions();

    @Option(
            names = "--refresh",
            order = HelpOrder.OCCASIONAL,
            description = "Changes nothing, because a bill always lists its days afresh, and needs no steps.")
    boolean refresh;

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
            description =
                    "With --email: mail this reader's statements again, to today's address. Give a sponsor's NetID, or a fund's old or new address.")
    private @Nullable List<String> resend;

    @Option(
            names = "--correct",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "YYYY-MM",
            converter = MonthConverter.class,
            description = "Give this closed month today's rates and funds, and put the difference on this bill.")
    private List<YearMonth> corrected = new ArrayList<>();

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
        Settings settings = launch.site.settings();
        if (settings.get(BillingSettings.class).tariff().isEmpty()) {
            throw Failure.badInput("a bill needs charges.currency and charges.rates in the settings");
        }
        ZoneId zone = launch.zone(settings, host);
        LocalDate today = asOf.today(host, zone);
        YearMonth billed = requireNonNullElse(month, YearMonth.from(today).minusMonths(1));
        if (corrected.stream().anyMatch(other -> !other.isBefore(billed))) {
            throw Failure.badInput("--correct must name a month before the one that is billed, " + billed);
        }
        CountingRules rules =
                new CountingRules(Period.monthFrom(billed.atDay(1)), zone, Counting.PERIOD, settings.clusters());
        return bill(
                        billed,
                        launch.request(
                                MailingType.BILL,
                                mode,
                                rules,
                                today,
                                out,
                                Request.Delivery.toEveryone(redirect, again)),
                        settings)
                .number();
    }

    private ExitCode bill(YearMonth billed, Request request, Settings settings) {
        ClosedBills bills = ClosedBills.in(launch.site.archive());
        BillTask task = new BillTask(billed, new TreeSet<>(corrected), bills.has(billed));
        Arguments.require(
                task.isClosed() || request.delivery().resend().isEmpty(),
                "--resend: " + billed + " is not closed; --month chooses another bill");
        if (task.isClosed()) {
            requireWhole(request.basePath(), billed::equals);
            remarkOnClosed(task, bills, settings);
        }
        ExitCode outcome = launch.run(
                task, request, settings.with(settings.get(MailSettings.class).withoutSamples()), host);
        // A period that has been mailed starts no job, and so meets no safeguard.
        if (request.mode().isDurable() && !bills.has(billed)) {
            throw Failure.refused(
                    bills.folderOf(billed) + " is missing, although that bill was mailed; restore it from a backup");
        }
        return outcome;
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
        requireWhole(launch.site.existingBasePath(), months::contains);
        new ClosedBillsSummary(launch.site.settings(), ClosedBills.in(launch.site.archive()), launch.output(out), host)
                .print(months);
    }

    private void requireWhole(BasePath base, Predicate<YearMonth> needed) {
        new BillRegister(launch.site.archive(), base).problems().forEach((damaged, problem) -> {
            if (needed.test(damaged) && !launch.force.safeguards().contains(Safeguard.STATE)) {
                throw Failure.refused("refused by the safeguard state: " + problem);
            }
        });
    }

    /** Closing again must succeed for cron. So a row that came too late fails only a dry run, and the next month's bill. */
    private void remarkOnClosed(BillTask bill, ClosedBills bills, Settings settings) {
        Console console = new Console(host, launch.quiet.isSet);
        console.note(bill.month() + " is closed already, in " + bills.folderOf(bill.month()) + ".");
        if (!corrected.isEmpty()) {
            console.warn(
                    "a closed bill never changes, so --correct does nothing now; any further correction goes on the next month's bill");
        }
        try {
            Adjustments.read(
                            settings.get(BillingSettings.class).adjustments(),
                            settings.get(BillingSettings.class)
                                    .tariff()
                                    .orElseThrow()
                                    .currency(),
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
