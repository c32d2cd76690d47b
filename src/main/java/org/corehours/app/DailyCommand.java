package org.corehours.app;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.corehours.launch.BasePath;
import org.corehours.launch.Mode;
import org.corehours.launch.Series;
import org.corehours.mail.MailSettings;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.MailingType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code corehours daily}. Each part is the command that does it by hand, and gets this command's options. */
@Command(
        abbreviateSynopsis = true,
        header = "Stores the new jobs, and sends the alerts, reports and bills that are due.",
        description =
                "This is the command for cron. Without --email it prints what is due. The settings under daily choose the reports and the bill's day. If one part fails or is refused, the others still run, and the exit code is that of the most serious.",
        exitCodeListHeading = "%nExit codes, from the most serious:%n",
        exitCodeList = {
            "1:Failed. The next run carries on from where it stopped.",
            "2:Bad arguments, settings or input.",
            "3:Refused by a safeguard, or another run held the base path for an hour.",
            "4:Finished, but some recipient was refused, has no address, or is uncertain.",
            "0:Done, or nothing is due."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  corehours daily", "  corehours daily --email --quiet"})
final class DailyCommand implements Callable<Integer> {
    private final Host host;
    private final List<Failure> failures = new ArrayList<>();

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Mixin
    private AsOfOption asOf = new AsOfOption();

    @Mixin
    ForceOption force = new ForceOption();

    @Mixin
    QuietOption quiet = new QuietOption();

    @Option(names = "--email", description = "Do what is due.")
    private boolean email;

    @Option(
            names = "--redirect-to",
            paramLabel = "ADDRESS",
            description = "With --email: a rehearsal. The mail that is due goes there, and nothing is stored.")
    private @Nullable String redirectTo;

    @Spec
    private @Nullable CommandSpec spec;

    DailyCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        boolean rehearses = Arguments.address("--redirect-to", redirectTo).isPresent();
        Arguments.require(email || !rehearses, "--redirect-to needs --email");
        Settings settings = site.settings();
        BasePath base = new BasePath(site.basePath());
        ZoneId zone = site.archive().zone(settings).orElse(host.clock().getZone());
        LocalDate today = asOf.today(host, zone);
        Duties duties = new Duties(settings, base, site.archive(), today);
        if (!email) {
            print(duties.standings(), today);
            return ExitCode.DONE.number();
        }
        // This check comes before the first day is stored, so that a command that cannot send does not count as the
        // first run.
        settings.get(MailSettings.class).requireReadyToSend(host.environment());
        try (Series series = Series.begin(base, rehearses ? Mode.REHEARSAL : Mode.EMAIL, host)) {
            if (!rehearses) {
                duties.begin();
            }
            ExitCode outcome = run(series, MailingType.WATCH, List.of("watch"));
            // The receipts are read now, because opening the state has brought them up to date.
            for (Map.Entry<Duty, Duty.Standing> entry : duties.standings().entrySet()) {
                // After a period is mailed, its command still sends what an earlier one has left pending.
                if (entry.getValue() == Duty.Standing.DUE || (entry.getValue() == Duty.Standing.MAILED && !rehearses)) {
                    // After midnight, a report must not take the next period, whose last day was listed before it was
                    // over.
                    Stream<String> day = asOf.isGiven() ? Stream.empty() : Stream.of("--as-of=" + today);
                    outcome = outcome.orWorse(run(
                            series,
                            entry.getKey().type(),
                            Stream.concat(entry.getKey().command().stream(), day)
                                    .toList()));
                }
            }
            if (!failures.isEmpty()) {
                throw failures.stream().reduce(Failure::and).orElseThrow();
            }
            return outcome.number();
        }
    }

    private void print(Map<Duty, Duty.Standing> standings, LocalDate today) {
        host.out().println("alerts    They are due on every day.");
        standings.forEach((duty, standing) -> {
            LocalDate next = duty.dueOn().plusMonths(1);
            host.out()
                    .printf(
                            "%-8s  %s%s%n",
                            duty.type(),
                            duty.describe(standing),
                            next.isAfter(today) ? " The next is due on " + next + "." : "");
        });
    }

    private ExitCode run(Series series, MailingType part, List<String> command) {
        if (host.stop().isRequested() && !failures.isEmpty()) {
            return ExitCode.FAILED;
        }
        List<String> options = new ArrayList<>(
                requireNonNull(spec).commandLine().getParseResult().originalArgs());
        options.remove("daily");
        CommandLine commandLine = Main.commandLine(host, command.get(0));
        commandLine.<Main>getCommand().series = Optional.of(series);
        String[] words = Stream.concat(command.stream(), options.stream()).toArray(String[]::new);
        try {
            host.stop().check();
            return ExitCode.of(new CommandLine.RunLast().execute(commandLine.parseArgs(words)));
        } catch (Failure | CommandLine.ExecutionException e) {
            Failure failure = Failure.of(e);
            failures.add(failure.in(part.toString()));
            return failure.exitCode();
        }
    }
}
