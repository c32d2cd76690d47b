package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.corehours.allocations.AllocationSettings;
import org.corehours.allocations.AllocationSources;
import org.corehours.allocations.LimitsTask;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.Counting;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code corehours limits}. */
@Command(
        abbreviateSynopsis = true,
        header = "Prints a script that makes Slurm stop each account when its allocation is used up or over.",
        description =
                "The script has sacctmgr commands for the rows of allocations.file. corehours never runs it, and changes nothing. Make it again and run it each day. Its safeguard is private-data.",
        footerHeading = "%nExamples:%n",
        footer = {"  corehours limits", "  corehours limits --quiet | sh"})
final class LimitsCommand implements Callable<Integer> {
    private final Host host;

    @Mixin
    private LaunchOptions launch = new LaunchOptions();

    LimitsCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        Settings settings = launch.site.settings();
        Arguments.require(
                settings.get(AllocationSettings.class).file().isPresent(),
                "limits needs allocations.file in the settings");
        ZoneId zone = launch.zone(settings, host);
        LocalDate today = host.today(zone);
        CountingRules rules =
                new CountingRules(AllocationSources.daysUpTo(today), zone, Counting.PERIOD, settings.clusters());
        Request request = launch.request(
                MailingType.WATCH,
                Mode.DRY_RUN,
                rules,
                today,
                null,
                Request.Delivery.toEveryone(Optional.empty(), Set.of()));
        return launch.run(new LimitsTask(), request, settings, host).number();
    }
}
