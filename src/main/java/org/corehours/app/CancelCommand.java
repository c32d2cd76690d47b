package org.corehours.app;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.corehours.alerts.WatchRecord;
import org.corehours.launch.BasePath;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingRepository;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Outbox;
import org.corehours.mail.Receipts;
import org.corehours.mail.TrustedState;
import org.corehours.platform.Database;
import org.corehours.platform.Host;
import org.corehours.platform.RunLock;
import org.corehours.usage.MailingType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code corehours cancel}. */
@Command(
        sortOptions = false,
        header = "Stops an unfinished mailing for good.",
        description =
                "What is pending or held is never sent, and neither is a bill's refused statement. The period still counts as mailed, so cron leaves it alone; --reissue mails it afresh."
                        + " After cancel watch, status --check no longer expects a daily watch. If no mailing is unfinished, cancel sponsors and cancel users stop that check for their report, unless daily mails it.",
        footerHeading = "%nExample:%n",
        footer = "  corehours cancel sponsors --basepath /srv/corehours")
final class CancelCommand implements Runnable {
    private final Host host;

    @Parameters(
            paramLabel = "sponsors|users|centre|bill|watch",
            converter = ReportTypeConverter.OfAnyMailing.class,
            description = "Which mailing.")
    private @Nullable MailingType type;

    @Mixin
    private SiteOptions site = new SiteOptions();

    CancelCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        BasePath base = site.existingBasePath();
        List<String> done = new ArrayList<>(Files.isDirectory(base.state()) ? cancel(base) : List.of());
        if (requireNonNull(type).isDaily() && WatchRecord.in(site.archive()).forgetLastRun()) {
            done.add(
                    "status --check no longer expects a daily watch. If your crontab still has its line, the next one begins again.");
        }
        if (done.isEmpty() && type.isScheduled() && new DailySince(base).turnOff(type)) {
            done.add("No " + type
                    + " mailing is unfinished. status --check expects no more of them, until another goes out.");
        }
        host.out().println(done.isEmpty() ? "No " + type + " mailing is unfinished." : String.join("\n", done));
    }

    private List<String> cancel(BasePath base) {
        RunLock lock = RunLock.take(base.state(), host);
        try (lock) {
            return Database.existsIn(base.state()) ? cancelUnderLock(base) : List.of();
        }
    }

    private List<String> cancelUnderLock(BasePath base) {
        try (Database database = new TrustedState(base, site.archive()).open()) {
            Outbox outbox = new Outbox(database);

            List<String> done = new ArrayList<>();
            for (Mailing mailing : new MailingRepository(database).of(requireNonNull(type))) {
                if (outbox.cancel(mailing) + (mailing.type().mustArrive() ? outbox.cancelRefused(mailing) : 0) > 0) {
                    done.add("Cancelled " + mailing + ": "
                            + MailingStatus.of(mailing, outbox).counts() + ".");
                }
            }
            new Receipts(base.receipts(), database).update();
            return done;
        }
    }
}
