package org.corehours.cli;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.host.ExitCode;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Receipts;
import org.corehours.mailing.Health;
import org.corehours.mailing.TrustedState;
import org.corehours.request.BasePath;
import org.corehours.settings.Settings;
import org.corehours.settings.SettingsFile;
import org.corehours.state.RunLock;
import org.corehours.usage.ReportType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code corehours status}. It changes nothing, and works on a read-only base path. */
@Command(
        sortOptions = false,
        header = "Lists the mailings, and each recipient who needs attention.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours status --basepath /srv/corehours",
            "  corehours status --json",
            "  corehours status --check"
        })
final class StatusCommand implements Callable<Integer> {
    private final Host host;

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(
            names = "--check",
            description =
                    "For monitoring: one line, and exit 1 if a monthly mailing is overdue, skipped or pending, or none was ever sent, or watch has not run for three days, or a closed bill is damaged or has a refused statement.")
    private boolean check;

    @Option(
            names = "--as-of",
            paramLabel = "DATE",
            converter = PeriodOptions.Day.class,
            description = "Stands in for today, as 2026-12-01.")
    private @Nullable LocalDate asOf;

    StatusCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        if (check && json) {
            throw Failure.badInput("give only one of --check and --json");
        }
        BasePath base = site.existingBasePath();
        if (check) {
            return check(base).number();
        }
        Optional<List<MailingStatus>> statuses = TrustedState.inspect(base);
        Optional<String> holder = statuses.isPresent() ? Optional.empty() : Optional.of(RunLock.holder(base.state()));
        Health health = health(statuses.orElse(List.of()));
        if (json) {
            host.out().println(StatusJson.of(holder, health).text());
        } else if (health.statuses().isEmpty()) {
            host.out()
                    .println(holder.map(who -> "A run is going (" + who + "). Ask again when it has stopped running.")
                            .orElse("No mailings yet in "
                                    + base.root().toAbsolutePath().normalize()));
        } else {
            health.statuses().forEach(this::print);
            health.schedules()
                    .forEach(schedule ->
                            schedule.skipped().forEach(period -> println(schedule.describeSkipped(period))));
            health.overdue().forEach(this::println);
        }
        return ExitCode.DONE.number();
    }

    private ExitCode check(BasePath base) {
        Optional<Health> health;
        try {
            health = TrustedState.inspect(base).map(this::health);
        } catch (Failure e) {
            println("PROBLEM: " + e.getMessage());
            return ExitCode.FAILED;
        }
        // A command that hangs must not hide an overdue mailing. The receipts can be read while it holds the lock.
        List<String> problems = health.map(known -> known.problems(base))
                .orElseGet(() -> health(Receipts.readAll(base.archive().receipts()).stream()
                                .map(receipt -> new MailingStatus(receipt.mailing(), List.of()))
                                .toList())
                        .overdue());
        String well = health.map(known -> Stream.concat(
                                known.schedules().stream()
                                        .map(schedule -> "the next " + schedule.type() + " mailing is due on "
                                                + schedule.nextDue().orElseThrow()),
                                known.lastWatch().map(day -> "watch last ran on " + day).stream())
                        .collect(Collectors.joining("; ")))
                .orElse("a run is going");
        println(problems.isEmpty() ? "OK: " + well : "PROBLEM: " + String.join("; ", problems));
        return problems.isEmpty() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private Health health(List<MailingStatus> statuses) {
        Settings settings = settings();
        ZoneId zone =
                new BasePath(site.basePath()).zone(settings).orElse(host.clock().getZone());
        return new Health(
                statuses,
                asOf != null ? asOf : host.today(zone),
                settings.safeguards().maxDaysLate(),
                site.existingBasePath().archive().watch().lastRun().map(time -> LocalDate.ofInstant(time, zone)));
    }

    /** A mistake in the settings must not hide the mailings, so the defaults are used instead. */
    private Settings settings() {
        try {
            return site.settings();
        } catch (Failure e) {
            new Console(host, false)
                    .warn("the default time zone and safeguards.max-days-late are used: " + e.getMessage());
            return SettingsFile.defaults();
        }
    }

    private void print(MailingStatus status) {
        // A site may send alerts every day, and those that went well would hide its other mailings.
        if (status.mailing().type() == ReportType.WATCH
                && !status.isUnfinished()
                && status.troubled().isEmpty()) {
            return;
        }
        Mailing mailing = status.mailing();
        println("%-8s  %s  revision %s  %s: %s"
                .formatted(
                        mailing.type(),
                        mailing.period().inDigits(),
                        mailing.revision(),
                        status.state(),
                        status.counts()));
        status.troubled()
                .forEach(message ->
                        println("    " + message.state() + ": " + message.description() + ": " + message.reason()));
    }

    private void println(String line) {
        host.out().println(Console.harmless(line).replace('\n', ' '));
    }
}
