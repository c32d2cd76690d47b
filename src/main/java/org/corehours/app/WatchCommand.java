package org.corehours.app;

import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Set;
import java.util.concurrent.Callable;
import org.corehours.alerts.Publishing;
import org.corehours.alerts.WatchTask;
import org.corehours.allocations.AllocationSources;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code corehours watch}: turns the arguments into a request, and runs it. */
@Command(
        abbreviateSynopsis = true,
        header = "Warns people of allocations that run out or end, and of full storage.",
        description =
                "Without --email it prints what it would send, and changes nothing. Each alert is sent once."
                        + " With --as-of, it counts use up to the start of that day. Its safeguards are private-data, history and state.",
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

    @Mixin
    private AsOfOption asOf = new AsOfOption();

    @Mixin
    private LaunchOptions launch = new LaunchOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Also write each message there. With publish.folder, a dry run also writes balances.json there.")
    private @Nullable Path out;

    @Option(names = "--email", description = "Send the alerts, and publish the balances.")
    private boolean email;

    @Option(
            names = "--redirect-to",
            paramLabel = "ADDRESS",
            description = "With --email: a rehearsal. All mail goes there, and nothing is stored or published.")
    private @Nullable String redirectTo;

    WatchCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        if (redirectTo != null && !email) {
            throw Failure.badInput("--redirect-to needs --email");
        }
        Settings settings = launch.site.settings();
        ZoneId zone = launch.zone(settings, host);
        LocalDate today = asOf.today(host, zone);
        Request request = launch.request(
                        MailingType.WATCH,
                        !email ? Mode.DRY_RUN : redirectTo == null ? Mode.EMAIL : Mode.REHEARSAL,
                        new CountingRules(
                                AllocationSources.daysUpTo(asOf.isGiven() ? today.minusDays(1) : today),
                                zone,
                                Counting.PERIOD,
                                settings.clusters()),
                        today,
                        out,
                        Request.Delivery.toEveryone(Arguments.address("--redirect-to", redirectTo), Set.of()))
                // watch objects to no gap, so it must not accept one that nobody has been shown.
                .forcingAtMost(Set.of(Safeguard.PRIVATE_DATA, Safeguard.HISTORY, Safeguard.STATE));
        Publishing.Alerts alerts = chosen -> launch.run(new WatchTask(), request, chosen, host);
        if (!request.mode().isDurable()) {
            return alerts.runWith(settings).number();
        }
        Clock clock = asOf.isGiven() ? Clock.fixed(today.atStartOfDay(zone).toInstant(), zone) : host.clock();
        return new Publishing(request, settings, launch.site.archive(), host)
                .around(alerts, clock)
                .number();
    }
}
