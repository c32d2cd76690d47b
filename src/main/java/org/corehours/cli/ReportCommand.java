package org.corehours.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.ReportType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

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
            "3:Refused by a safeguard, or another run holds the base path.",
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
    private static final int LONGEST_NOTE = 1000;

    private final Host host;

    @ParentCommand
    private @Nullable Main main;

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
            description = "Call sacct again, where a dry run would reuse the last export.")
    private boolean refresh;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Also write usage.csv, summary.json, rejected.txt, the digest, scripts/ and reports/ there; for the centre, centre.html and its tables.")
    private @Nullable Path out;

    @Option(
            names = "--only",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NETID",
            description = "Only these recipients. Totals and ranks still cover everyone.")
    private @Nullable List<String> only;

    @Option(names = "--email", description = "Archive the period and send the mail.")
    private boolean email;

    @Option(
            names = "--archive",
            order = HelpOrder.OCCASIONAL,
            description = "Archive the period and send nothing: for filling in past months.")
    private boolean archive;

    @Option(
            names = "--redirect-to",
            paramLabel = "ADDRESS",
            description = "With --email: a rehearsal. All mail goes there; nothing is archived or marked as sent.")
    private @Nullable String redirectTo;

    @Option(
            names = "--force",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NAME",
            description =
                    "Override safeguards: too-late, too-soon, canary, private-data, few-rows, gap, unsponsored, history, state; and sponsors, which gives today's sponsors to months that were mailed. It never sends a second copy.")
    private List<String> force = new ArrayList<>();

    @Option(
            names = "--resend",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NETID",
            description = "With --email: send these reports again, as they were.")
    private @Nullable List<String> resend;

    @Option(
            names = "--reissue",
            order = HelpOrder.OCCASIONAL,
            description = "With --email: compute the period afresh, and mail it marked as corrected.")
    private boolean reissue;

    @Option(
            names = "--note",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "TEXT",
            description = "With --reissue: says why, at the top of each corrected report.")
    private @Nullable String note;

    @Option(
            names = "--changed-only",
            order = HelpOrder.OCCASIONAL,
            description =
                    "With --reissue: leaves out those whose own hours, members, charges and allocations are as before.")
    private boolean changedOnly;

    @Option(
            names = "--chunk-records",
            order = HelpOrder.RARE,
            paramLabel = "N",
            description = "Records between checkpoints. Default: 250000.")
    private int chunkRecords = CHUNK_RECORDS;

    @Option(names = "--quiet", description = "Print only warnings and errors.")
    private boolean quiet;

    ReportCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        ReportType chosen = reportType();
        Mode mode = mode();
        require(chunkRecords > 0, "--chunk-records must be at least 1");
        boolean centre = chosen == ReportType.CENTRE;
        require(
                !(centre && archive),
                "the centre's report archives nothing; to fill in past months: corehours report sponsors --archive");
        require(
                !centre || (only == null && !changedOnly),
                "--only and --changed-only do not go with the centre's report, which is the same for all of mail.directors");
        Settings settings = site.settings();
        ZoneId zone = input.periodZone(settings, host.clock());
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
                new ReportRequest.Output(
                        Optional.ofNullable(out), quiet, requireNonNull(main).isVerbose()),
                new ReportRequest.Delivery(
                        netids("--only", only),
                        Optional.ofNullable(redirectTo).map(text -> address("--redirect-to", text)),
                        Optional.empty(),
                        netids("--resend", resend),
                        reissue,
                        Optional.ofNullable(note),
                        changedOnly),
                force.stream().map(ReportCommand::safeguard).collect(Collectors.toSet()),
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

    private Mode mode() {
        require(
                email || (redirectTo == null && resend == null && !reissue),
                "--redirect-to, --resend and --reissue need --email");
        require(reissue || (note == null && !changedOnly), "--note and --changed-only need --reissue");
        require(
                !changedOnly || redirectTo == null,
                "--changed-only cannot be rehearsed, since a rehearsal knows no earlier mailing");
        require(
                note == null || (!note.isBlank() && note.length() <= LONGEST_NOTE),
                "--note must have from 1 to " + LONGEST_NOTE + " characters");
        require(!(archive && email), "--archive sends nothing and --email archives too; give one of them");
        require(
                resend == null || (!reissue && redirectTo == null && only == null),
                "--resend cannot go with --reissue, --redirect-to or --only");
        if (email) {
            return redirectTo == null ? Mode.EMAIL : Mode.REHEARSAL;
        }
        return archive ? Mode.ARCHIVE : Mode.DRY_RUN;
    }

    /** An empty list, such as an unset shell variable gives, is refused so that it cannot select everybody. */
    static Set<NetId> netids(String option, @Nullable List<String> given) {
        Set<NetId> netids = new LinkedHashSet<>();
        if (given != null) {
            given.stream()
                    .map(String::strip)
                    .filter(netid -> !netid.isEmpty())
                    .map(NetId::of)
                    .forEach(netids::add);
            require(!netids.isEmpty(), option + " needs at least one NetID");
        }
        return netids;
    }

    static Address address(String option, String text) {
        return Address.ifUsable(text)
                .orElseThrow(() -> Failure.badInput(option + " must be one mail address, not \"" + text + "\""));
    }

    static Safeguard safeguard(String name) {
        return Safeguard.named(name)
                .orElseThrow(() -> Failure.badInput("--force knows no safeguard \"" + name + "\"; they are "
                        + Arrays.toString(Safeguard.values())));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Failure.badInput(otherwise);
        }
    }
}
