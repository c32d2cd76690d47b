package org.corehours.mail;

import java.util.List;
import java.util.Optional;
import org.corehours.launch.Invocation;
import org.corehours.launch.Task;
import org.corehours.platform.ExitCode;
import org.corehours.settings.Address;

/** A task whose job may fill the outbox. The defaults are those of a mailing that goes out once for each period. */
public interface MailingTask extends Task {

    /** Runs the job for a command that sends nothing. */
    default void runWithoutMail(Postbox postbox) {
        new DateCheck(postbox, words()).enforce();
        postbox.runJob(Revision.FIRST);
    }

    /** Runs the job if it is due, and sends its mail. */
    default ExitCode mail(Postbox postbox) {
        return new MailingPolicy(this, postbox).run();
    }

    /** Puts the messages that {@code --resend} names back in the queue. */
    default void resend(Resend resend, Invocation invocation) {
        resend.queue(resend.asked(), message -> Address.ifUsable(message.address()));
    }

    /** The command that carries on with this mailing. */
    default String commandFor(Mailing mailing) {
        return "corehours report " + mailing.type() + " " + mailing.period().asOptions() + " --email";
    }

    /** Names the options that choose a period, to follow "corehours status lists the periods, and". */
    default String howToChooseAPeriod() {
        return "--start and --end choose one";
    }

    /** Tells the administrator how to repeat these messages, if they can be repeated. */
    default Optional<String> howToResend(Mailing mailing, List<Message> failed) {
        boolean onlyReports = failed.stream().allMatch(message -> message.kind() == Message.Kind.REPORT);
        return Optional.of("to send one of these again: " + commandFor(mailing) + " --resend NETID"
                + (onlyReports ? "" : ", or for a copy or a digest, its address"));
    }
}
