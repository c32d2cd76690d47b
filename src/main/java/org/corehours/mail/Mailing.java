package org.corehours.mail;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.corehours.usage.MailingType;
import org.corehours.usage.Period;

/**
 * One report type, one period and a revision.
 *
 * @param monthly whether the period came from the calendar, and not from {@code --start}
 * @param figures a hash of what its reports say about the period
 * @param sent when its reports had gone out
 * @param resendRequest the NetIDs of a {@code --resend} that has not finished
 */
public record Mailing(
        long id,
        MailingType type,
        Period period,
        int revision,
        boolean monthly,
        LocalDate begunOn,
        Instant created,
        String figures,
        String resendRequest,
        Optional<Instant> sent) {

    @Override
    public String toString() {
        return "the " + type + " mailing for " + (period.length() == 1 ? Period.inProse(period.first()) : period)
                + (revision > 1 ? " (revision " + revision + ")" : "");
    }
}
