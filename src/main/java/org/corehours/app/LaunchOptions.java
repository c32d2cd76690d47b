package org.corehours.app;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.corehours.launch.BasePath;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.mail.MailingCommand;
import org.corehours.mail.MailingTask;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The options of every command that launches a job, and the launch itself. */
final class LaunchOptions {
    @Mixin
    final SiteOptions site = new SiteOptions();

    @Mixin
    final InputOptions input = new InputOptions();

    @Mixin
    final ForceOption force = new ForceOption();

    @Mixin
    final QuietOption quiet = new QuietOption();

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    /** {@code folder} is the value of {@code --out}. */
    Request.Output output(@Nullable Path folder) {
        return new Request.Output(Optional.ofNullable(folder), quiet.isSet, main().isVerbose());
    }

    private Main main() {
        return (Main) requireNonNull(command).root().userObject();
    }

    ZoneId zone(Settings settings, Host host) {
        return input.periodZone(settings, site.archive(), host.clock());
    }

    /** A request that is not monthly, and that reads its input in the usual way. */
    Request request(
            MailingType type,
            Mode mode,
            CountingRules rules,
            LocalDate today,
            @Nullable Path out,
            Request.Delivery delivery) {
        return new Request(
                type,
                mode,
                rules,
                today,
                false,
                new BasePath(site.basePath()),
                new Request.Input(input.inputs(), input.format(rules.zone()), false, Request.Input.USUAL_CHUNK_RECORDS),
                output(out),
                delivery,
                force.safeguards(),
                main().series,
                Main.Version.number());
    }

    ExitCode run(MailingTask task, Request request, Settings settings, Host host) {
        return new MailingCommand(task, request, settings, host, site.archive(), SiteConfiguration.class).run();
    }
}
