package org.corehours.allocations;

import java.util.EnumSet;
import java.util.Set;
import org.corehours.launch.Mode;
import org.corehours.launch.Safeguard;
import org.corehours.mail.MailingTask;
import org.corehours.mail.Postbox;
import org.corehours.mail.Revision;

/** Prints the script of {@code corehours limits}. Its job is always a dry run. */
public record LimitsTask() implements MailingTask {

    @Override
    public Class<?> job() {
        return LimitsJobConfiguration.class;
    }

    /** Hidden jobs would give limits that are too high. */
    @Override
    public Set<Safeguard> enforcedIn(Mode mode) {
        return EnumSet.of(Safeguard.PRIVATE_DATA);
    }

    @Override
    public Words words() {
        return new Words("No script was made.", "to make the script", "no script can be made", "corehours limits");
    }

    @Override
    public void runWithoutMail(Postbox postbox) {
        postbox.runJob(Revision.FIRST);
    }
}
