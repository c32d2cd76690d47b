package org.corehours.mail;

import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.corehours.ledger.Archive;
import org.corehours.usage.Period;

/** Finds out whether {@code archive/} is an older copy than {@code state/}. */
final class LostArchive {
    private LostArchive() {}

    /**
     * Every mailing archives its usage table before it sends anything, so a mailing without one shows that files are lost.
     * Only the mailings of the last year count, because a site may tidy older tables away.
     */
    static Optional<String> problem(List<Mailing> mailings, Archive archive, LocalDate today) {
        List<Period> lost = mailings.stream()
                .filter(mailing ->
                        mailing.type().isScheduled() && mailing.begunOn().isAfter(today.minusYears(1)))
                .map(Mailing::period)
                .distinct()
                .filter(period -> Files.notExists(archive.usageTable(period)))
                .toList();
        return lost.stream()
                .findFirst()
                .map(first -> archive.folder() + " is older than the state: it lacks the table of the mailing for "
                        + first.inDigits()
                        + (lost.size() > 1 ? ", and of " + (lost.size() - 1) + " more" : "")
                        + ", so the history may lack those months and their sponsors. Put back the newest copy of it."
                        + " If there is none: corehours report sponsors --archive " + first.asOptions());
    }
}
