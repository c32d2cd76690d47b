package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.reports.monthly.Audience;
import org.corehours.reports.monthly.ReportsTask;
import org.corehours.settings.Settings;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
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
                "It stores nothing, and sends no digest and no copies, so the same command sends again. The default period is the last month that is over, and a period may include today. Its safeguards are private-data and canary.",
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
    private MailingType type = MailingType.SPONSORS;

    @Parameters(index = "1..*", arity = "1..*", split = ",", paramLabel = "NETID", description = "Whose reports.")
    private List<String> netids = new ArrayList<>();

    @Option(names = "--to", paramLabel = "ADDRESS", description = "Send them there, and not to their readers.")
    private @Nullable String to;

    @Mixin
    private PeriodOptions days = new PeriodOptions();

    @Mixin
    private LaunchOptions launch = new LaunchOptions();

    SendCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        Audience audience = Audience.of(type)
                .orElseThrow(
                        () -> Failure.badInput(
                                "send is for sponsors and users; to mail the centre's report: corehours report centre --email"));
        Settings settings = launch.site.settings();
        ZoneId zone = launch.zone(settings, host);
        LocalDate today = days.asOf.today(host, zone);
        CountingRules rules = new CountingRules(
                days.period(audience.monthsAt(settings.site()), today),
                zone,
                settings.accounting().count(),
                settings.clusters());
        Request.Delivery delivery = new Request.Delivery(
                Arguments.netids("send", netids),
                Optional.empty(),
                Arguments.address("--to", to),
                Set.of(),
                false,
                Optional.empty(),
                false);
        return launch.run(
                        new ReportsTask(audience),
                        launch.request(type, Mode.ONE_OFF, rules, today, null, delivery),
                        settings,
                        host)
                .number();
    }
}
