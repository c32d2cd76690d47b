package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.corehours.alerts.WatchRecord;
import org.corehours.billing.BillRegister;
import org.corehours.launch.BasePath;
import org.corehours.mail.Health;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Receipts;
import org.corehours.mail.TrustedState;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.RunLock;
import org.corehours.settings.Settings;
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

    @Option(names = "--check", description = "For monitoring: print one line, and exit 1 if something needs attention.")
    private boolean check;

    @Mixin
    private AsOfOption asOf = new AsOfOption();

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
        Optional<List<MailingStatus>> statuses = new TrustedState(base, site.archive()).inspect();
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
            health = new TrustedState(base, site.archive()).inspect().map(this::health);
        } catch (Failure e) {
            println("PROBLEM: " + e.getMessage());
            return ExitCode.FAILED;
        }
        // A command that hangs must not hide an overdue mailing. The receipts can be read while it holds the lock.
        List<String> problems = health.map(known -> known.problems(
                        site.archive(),
                        new BillRegister(site.archive(), base).problems().values()))
                .orElseGet(() -> health(Receipts.readAll(base.receipts()).stream()
                                .map(receipt -> new MailingStatus(receipt.mailing(), List.of()))
                                .toList())
                        .overdue());
        String well = health.map(Health::outlook).orElse("a run is going");
        println(problems.isEmpty() ? "OK: " + well : "PROBLEM: " + String.join("; ", problems));
        return problems.isEmpty() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private Health health(List<MailingStatus> statuses) {
        Optional<Settings> own = settings();
        Settings settings = own.orElseGet(SiteSettings.FILE::defaults);
        ZoneId zone = site.archive().zone(settings).orElse(host.clock().getZone());
        LocalDate today = asOf.today(host, zone);
        return new Health(
                statuses,
                today,
                settings.safeguards().maxDaysLate(),
                WatchRecord.in(site.archive()).lastRun().map(time -> LocalDate.ofInstant(time, zone)),
                own.map(valid -> new Duties(valid, site.existingBasePath(), site.archive(), today).expected())
                        .orElse(Health.Expected.NOTHING));
    }

    /** A mistake in the settings must not hide the mailings, so the defaults are used instead. */
    private Optional<Settings> settings() {
        try {
            return Optional.of(site.settings());
        } catch (Failure e) {
            new Console(host, false)
                    .warn("the default time zone and safeguards.max-days-late are used: " + e.getMessage());
            return Optional.empty();
        }
    }

    private void print(MailingStatus status) {
        // A site may send alerts every day, and those that went well would hide its other mailings.
        if (status.mailing().type().isDaily()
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
