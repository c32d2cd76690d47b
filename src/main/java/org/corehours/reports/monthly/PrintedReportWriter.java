package org.corehours.reports.monthly;

import java.io.PrintStream;
import java.util.List;
import java.util.stream.Collectors;
import org.corehours.mail.Letter;
import org.corehours.settings.Address;
import org.springframework.batch.infrastructure.item.Chunk;

/** Prints a dry run's reports. */
record PrintedReportWriter(PrintStream out, List<Address> admins, boolean withDigest) implements Preview {
    private static final String RULE = "=".repeat(78);

    @Override
    public void write(Chunk<? extends RenderedReport> reports) {
        reports.forEach(report -> print(addressee(report.recipient()), report.letter()));
    }

    @Override
    public void conclude(Letter digest, Summary summary) {
        if (withDigest) {
            print(
                    admins.isEmpty()
                            ? "nobody (mail.admins is not set)"
                            : admins.stream().map(Address::mailbox).collect(Collectors.joining(", ")),
                    digest);
        }
    }

    private static String addressee(Recipient recipient) {
        if (recipient.isAccount()) {
            return "nobody (this Slurm account has no sponsor in people.accounts)";
        }
        return recipient.address().map(Address::mailbox).orElse("nobody (no address is known)")
                + (recipient.unsubscribed() ? " (unsubscribed, so it would not be sent)" : "")
                + recipient.copies().stream()
                        .map(copy -> "\nCopy: " + copy.address().mailbox())
                        .collect(Collectors.joining());
    }

    private void print(String to, Letter letter) {
        out.print(RULE + "\nTo: " + to + "\nSubject: " + letter.subject() + "\n\n" + letter.text() + "\n");
        out.flush();
    }
}
