package org.corehours.app;

import java.util.concurrent.Callable;
import org.corehours.alerts.PublishSettings;
import org.corehours.allocations.AllocationSettings;
import org.corehours.billing.BillingSettings;
import org.corehours.launch.BasePath;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code corehours check}: tries each part that the monthly job depends on, and goes on after a failure. */
@Command(
        sortOptions = false,
        header = "Tries the settings, Slurm, the people sources, storage and the mail server.",
        description =
                "It sends nothing. It exits 0 if all is well, 1 if something fails, and 2 if a setting or file is wrong.",
        footerHeading = "%nExample:%n",
        footer = "  corehours check --basepath /srv/corehours")
final class CheckCommand implements Callable<Integer> {
    private final Host host;

    @Mixin
    private SiteOptions site = new SiteOptions();

    private ExitCode worst = ExitCode.DONE;

    private interface Trial {
        String make() throws Checks.Inconclusive;
    }

    CheckCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        Settings settings = site.settings();
        Checks checks = new Checks(settings, site.basePath(), host);
        check("settings", checks::settings);
        check("state", checks::state);
        check("sacct", checks::sacct);
        check("sacctmgr", checks.slurm()::privateData);
        check("scontrol", checks.slurm()::gpus);
        if (settings.get(AllocationSettings.class).hasAny()) {
            check("allocations", checks.billing()::allocations);
        }
        settings.get(BillingSettings.class)
                .tariff()
                .ifPresent(tariff -> check("charges", () -> checks.billing().charges(tariff)));
        if (checks.slurm().needsSreport()) {
            check("sreport", checks.slurm()::sreport);
        }
        check(
                "cron",
                () -> new CronCheck(settings, new BasePath(site.basePath()), host)
                        .make(checks.slurm().needsSreport()));
        check("people", checks::people);
        check("storage", checks::storage);
        settings.get(PublishSettings.class)
                .folder()
                .ifPresent(folder -> check("publish", () -> checks.publishing(folder)));
        check("mail", checks::mail);
        checks.advice().forEach(advice -> line("warn", "settings", advice));
        return worst.number();
    }

    private void check(String part, Trial trial) {
        try {
            line("ok", part, trial.make());
        } catch (Checks.Inconclusive e) {
            line("warn", part, Failure.reason(e));
        } catch (Failure e) {
            line("FAIL", part, e.getMessage());
            worst = worst == ExitCode.BAD_INPUT || e.exitCode() == ExitCode.BAD_INPUT
                    ? ExitCode.BAD_INPUT
                    : ExitCode.FAILED;
        }
    }

    private void line(String verdict, String part, String text) {
        host.out().printf("%-4s  %-11s  %s%n", verdict, part, Console.harmless(text));
        host.out().flush();
    }
}
