package org.corehours.reports.monthly;

import java.util.List;
import java.util.Optional;
import org.corehours.launch.Invocation;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.SponsorRule;
import org.corehours.mail.MailingTask;
import org.corehours.mail.Message;
import org.corehours.mail.Resend;
import org.corehours.mail.Revision;
import org.corehours.people.Directory;
import org.corehours.settings.Address;

/** Makes the reports for sponsors or for users. */
public record ReportsTask(Audience audience) implements MailingTask {

    @Override
    public Class<?> job() {
        return ReportsJobConfiguration.class;
    }

    @Override
    public void resend(Resend resend, Invocation invocation) {
        resend.queue(resend.asked(), message -> addressToday(message, invocation));
    }

    private static Optional<Address> addressToday(Message message, Invocation invocation) {
        try (Directory directory = new Directory(invocation.settings(), invocation.host(), invocation.warnings())) {
            if (message.ranJobs()) {
                directory.addUsers(List.of(message.netid()));
            }
            directory.lookUp(List.of(message.netid()));
            return directory.newAddressOf(message.netid());
        }
    }

    /**
     * The sponsors' report gives today's sponsors to the months that its mailing is the first to mail, unless a bill has fixed
     * them. Every other report only looks back.
     */
    SponsorRule sponsorRule(Request request, Revision revision) {
        if (!audience.isAboutGroups() || request.mode() == Mode.ONE_OFF) {
            return SponsorRule.lookingBack(SponsorRule.Recorder.OTHER, request);
        }
        boolean mails = request.mode() == Mode.EMAIL;
        boolean mailsAfresh = request.delivery().reissue() || (mails && revision.purpose() == Revision.Purpose.FIRST);
        return new SponsorRule(
                mails ? SponsorRule.Recorder.SPONSORS_MAILING : SponsorRule.Recorder.SPONSORS_ARCHIVE,
                recorded -> request.forced().contains(Safeguard.SPONSORS)
                        || (!recorded.isBilled()
                                && recorded.firstMailing()
                                        .map(first -> mailsAfresh && first.equals(request.period()))
                                        .orElse(true)));
    }
}
