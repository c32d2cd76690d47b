package org.corehours.alerts;

import java.util.List;
import java.util.Optional;
import org.corehours.allocations.AllocationSettings;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingTask;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.mail.Postbox;
import org.corehours.mail.Receipts;
import org.corehours.mail.Revision;
import org.corehours.people.PeopleSettings;
import org.corehours.platform.ExitCode;
import org.corehours.settings.Settings;
import org.corehours.usage.MailingType;

/** Makes and sends today's alerts. Its days need not be over, and it has no schedule to keep. */
public record WatchTask() implements MailingTask {

    /** Whether Slurm must be asked even if the jobs come from a file. */
    static boolean needsSlurmBesidesJobs(Settings settings) {
        return settings.get(AllocationSettings.class).fromSlurm()
                || settings.get(PeopleSettings.class).usesTree();
    }

    @Override
    public Class<?> job() {
        return WatchJobConfiguration.class;
    }

    @Override
    public void runWithoutMail(Postbox postbox) {
        postbox.runJob(Revision.FIRST);
    }

    /** Unsent alerts of earlier runs are made again from today's figures, so that nobody gets old news, or two messages from one run. */
    @Override
    public ExitCode mail(Postbox postbox) {
        Outbox outbox = postbox.outbox();
        Receipts receipts = postbox.receipts();
        List<Mailing> earlier = outbox.unfinished(MailingType.WATCH);
        postbox.database().commit(() -> earlier.forEach(mailing -> outbox.cancel(mailing, Message.REPLACED)));
        postbox.database().sync();
        earlier.forEach(receipts::update);
        receipts.update();
        postbox.runJob(Revision.FIRST);
        List<Mailing> todays = outbox.unfinished(MailingType.WATCH);
        postbox.deliver(todays);
        return postbox.conclude(todays);
    }

    /** The next run sends what is still due. */
    @Override
    public Optional<String> howToResend(Mailing mailing, List<Message> failed) {
        return Optional.empty();
    }
}
