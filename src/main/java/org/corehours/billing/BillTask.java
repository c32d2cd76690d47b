package org.corehours.billing;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import org.corehours.launch.Invocation;
import org.corehours.launch.Mode;
import org.corehours.launch.Safeguard;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingTask;
import org.corehours.mail.Message;
import org.corehours.mail.Resend;
import org.corehours.people.Directory;
import org.corehours.platform.Shell;

/**
 * Makes one month's bill, or shows and mails the one that is closed.
 *
 * @param corrected the closed months that are to be worked out again
 */
public record BillTask(YearMonth month, SortedSet<YearMonth> corrected, boolean isClosed) implements MailingTask {

    @Override
    public Class<?> job() {
        return isClosed ? ClosedBillJobConfiguration.class : BillJobConfiguration.class;
    }

    /** A closed bill is final, whether or not it is mailed. */
    @Override
    public Set<Safeguard> enforcedIn(Mode mode) {
        return (mode.isDurable() ? Mode.EMAIL : mode).enforced();
    }

    @Override
    public Words words() {
        return new Words("The bill was not closed.", "to close this bill", "its bill cannot be closed", "--close");
    }

    @Override
    public void resend(Resend resend, Invocation invocation) {
        try (Directory directory = new Directory(invocation.settings(), invocation.host(), invocation.warnings())) {
            StatementMail statements = new StatementMail(
                    resend.mailing(),
                    resend.postbox().archive(),
                    invocation.settings(),
                    directory,
                    invocation.warnings());
            resend.queue(
                    statements.idsFor(resend.asked(), resend.postbox().outbox().messages(resend.mailing())),
                    statements::addressToday);
        }
    }

    @Override
    public String commandFor(Mailing mailing) {
        return "corehours bill --month " + YearMonth.from(mailing.period().first()) + " --close --email";
    }

    @Override
    public String howToChooseAPeriod() {
        return "--month chooses one";
    }

    @Override
    public Optional<String> howToResend(Mailing mailing, List<Message> failed) {
        String readers = failed.stream()
                .filter(message -> message.kind() == Message.Kind.REPORT)
                .map(StatementMail::readerOf)
                .distinct()
                .collect(Collectors.joining(","));
        return readers.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "to send these again, mend each address in the funds file or in your people source, and run: corehours bill --month "
                                + YearMonth.from(mailing.period().first()) + " --email --resend "
                                + Shell.quote(readers));
    }
}
