package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.corehours.billing.BillingSettings;
import org.corehours.jobs.Listing;
import org.corehours.jobs.Lookup;
import org.corehours.jobs.Query;
import org.corehours.jobs.Selection;
import org.corehours.jobs.States;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Months;
import org.corehours.usage.Period;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code corehours jobs}: turns the arguments into a query, and lists its runs. */
@Command(
        abbreviateSynopsis = true,
        header = "Lists jobs with their efficiency, or says what happened to a job.",
        description =
                "Without options, it lists your own jobs of the last 7 days, including today. --months means calendar months. If you combine --user, --account, --sponsor and --fund, a job must match all of them.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours jobs",
            "  corehours jobs 81663",
            "  corehours jobs --state failed,timeout --ids | corehours debug-script",
            "  corehours jobs --account chem --start 2026-09-01 --end 2026-09-30",
            "  corehours jobs --sponsor curie --months 3 --csv > curie.csv"
        })
final class JobsCommand implements Runnable {
    private static final int DEFAULT_DAYS = 7;
    private static final List<String> NOT_WITH_IDS =
            List.of("--csv", "--user", "--account", "--sponsor", "--fund", "--months", "--start", "--end");

    private final Host host;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "JOBID",
            split = ",",
            description =
                    "Explain these jobs, whatever their dates and owners. An id can be a job, an array, a task (81664_4), a part of a heterogeneous job (81670+1) or a SLUID.")
    private @Nullable List<String> ids;

    @Option(
            names = "--user",
            split = ",",
            paramLabel = "NETID",
            description = "These people's jobs. Default: your own.")
    private @Nullable List<String> users;

    @Option(
            names = "--account",
            split = ",",
            paramLabel = "NAME",
            description = "The jobs of these Slurm accounts, without their sub-accounts.")
    private @Nullable List<String> accounts;

    @Option(
            names = "--sponsor",
            split = ",",
            paramLabel = "NETID",
            description = "The jobs in these sponsors' reports. For an account without a sponsor, give its name.")
    private @Nullable List<String> sponsors;

    @Option(
            names = "--fund",
            paramLabel = "NAME",
            description = "The jobs that this fund pays for. Without dates: in the last whole month.")
    private @Nullable String fund;

    @Option(names = "--all", description = "Everyone's jobs.")
    private boolean all;

    @Option(names = "--csv", description = "Print CSV, with a row for each run. The seconds add up to the report's.")
    private boolean csv;

    @Option(
            names = "--state",
            split = ",",
            paramLabel = "STATE",
            description = "Only the runs in these states, such as failed,timeout.")
    private @Nullable List<String> states;

    @Option(names = "--ids", description = "Print only the ids, one on each line, for debug-script.")
    private boolean onlyIds;

    @Mixin
    private PeriodOptions days = new PeriodOptions();

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    JobsCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        Selection chosen = new Selection(
                Arguments.names("--user", users),
                Arguments.names("--account", accounts),
                Arguments.names("--sponsor", sponsors));
        if (all && !chosen.isEveryone()) {
            throw Failure.badInput("--all cannot go with --user, --account or --sponsor");
        }
        if (csv && onlyIds) {
            throw Failure.badInput("--ids cannot go with --csv");
        }
        if (ids != null) {
            NOT_WITH_IDS.stream().filter(this::isGiven).findFirst().ifPresent(option -> {
                throw Failure.badInput(option + " cannot go with a job id");
            });
        }
        States chosenStates = States.of(Arguments.names("--state", states));
        Settings settings = settings();
        Arguments.require(fund == null || !fund.isBlank(), "--fund needs a name");
        Arguments.require(
                fund == null || settings.get(BillingSettings.class).tariff().isPresent(),
                "--fund needs charges.rates in the settings, which --basepath names");
        ZoneId zone = input.periodZone(settings, site.archive(), host.clock());
        CountingRules rules =
                new CountingRules(period(zone), zone, settings.accounting().count(), settings.clusters());
        Optional<Selection> selection =
                all || fund != null || !chosen.isEveryone() ? Optional.of(chosen) : Optional.empty();
        Query query = new Query(
                rules,
                input.inputs(),
                input.format(zone),
                selection,
                Optional.ofNullable(fund).map(String::strip),
                chosenStates,
                csv ? Query.Form.CSV : onlyIds ? Query.Form.IDS : Query.Form.TABLE,
                site.archive());
        if (ids == null) {
            new Listing(query, settings, host).print();
        } else {
            new Lookup(query, settings, host).print(Arguments.names("JOBID", ids));
        }
    }

    /** Months are always calendar months, so that one person's rows are always a subset of their sponsor's rows. */
    private Period period(ZoneId zone) {
        LocalDate today = days.asOf.today(host, zone);
        return days.isMonthly() && !isGiven("--months") && fund == null
                ? new Period(today.minusDays(DEFAULT_DAYS - 1), today)
                : days.period(Months.CALENDAR, today);
    }

    /** Only sponsors and funds need the site's settings. */
    private Settings settings() {
        if (csv || sponsors != null || fund != null) {
            site.obstacle().ifPresent(reason -> {
                throw Failure.badInput("sponsors come from the settings, but " + reason);
            });
        }
        return site.trustedSettings(new Console(host, false));
    }

    private boolean isGiven(String option) {
        return Objects.requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
    }
}
