package org.corehours.cli;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.corehours.batch.JobCommand;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.request.BasePath;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.usage.CountingRules;
import org.corehours.usage.ReportType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code corehours send}. */
@Command(
        abbreviateSynopsis = true,
        header = "Mails some people's reports now, and nothing else.",
        description =
                "There is no digest and no copy. Nothing is held or archived, and cron's mailings are not affected. The period may include today.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours send sponsors grace --months 12",
            "  corehours send users ada,bob --start 2026-12-01 --end 2026-12-31 --to me@example.edu"
        })
final class SendCommand implements Callable<Integer> {
    private final Host host;

    @Parameters(
            index = "0",
            paramLabel = "sponsors|users",
            converter = ReportTypeConverter.class,
            description = "Which report.")
    private ReportType type = ReportType.SPONSORS;

    @Parameters(index = "1..*", arity = "1..*", split = ",", paramLabel = "NETID", description = "Whose reports.")
    private List<String> netids = new ArrayList<>();

    @Option(names = "--to", paramLabel = "ADDRESS", description = "Send them there, and not to their readers.")
    private @Nullable String to;

    @Option(
            names = "--force",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NAME",
            description = "Override safeguards: private-data, canary.")
    private List<String> force = new ArrayList<>();

    @Mixin
    private PeriodOptions days = new PeriodOptions();

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    SendCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        if (type == ReportType.CENTRE) {
            throw Failure.badInput(
                    "send is for sponsors and users; to mail the centre's report: corehours report centre --email");
        }
        Settings settings = site.settings();
        ZoneId zone = input.periodZone(settings, site.basePath(), host.clock());
        LocalDate today = days.today(host.clock(), zone);
        ReportRequest request = new ReportRequest(
                type,
                Mode.ONE_OFF,
                new CountingRules(
                        days.period(settings.site().monthsOf(type), today),
                        zone,
                        settings.accounting().count(),
                        settings.clusters()),
                today,
                false,
                new BasePath(site.basePath()),
                new ReportRequest.Input(input.inputs(), input.format(zone), false, ReportCommand.CHUNK_RECORDS),
                output.into(null),
                new ReportRequest.Delivery(
                        Arguments.netids("send", netids),
                        Optional.empty(),
                        Arguments.address("--to", to),
                        Set.of(),
                        false,
                        Optional.empty(),
                        false),
                Arguments.safeguards(force),
                Main.Version.number());
        return new JobCommand(ReportCommand.REPORTS_JOBS, request, settings, host)
                .run()
                .number();
    }
}
