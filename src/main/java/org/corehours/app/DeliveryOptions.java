package org.corehours.app;

import static org.corehours.app.Arguments.require;

import java.util.List;
import java.util.Optional;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code corehours report} that say whether the reports are sent, and to whom. */
final class DeliveryOptions {
    private static final int LONGEST_NOTE = 1000;

    @Option(
            names = "--only",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NETID",
            description =
                    "Only these readers. With --email, the others are held until a command without --only, such as cron's.")
    private @Nullable List<String> only;

    @Option(names = "--email", description = "Archive the period and send the mail.")
    private boolean email;

    @Option(
            names = "--archive",
            order = HelpOrder.OCCASIONAL,
            description = "Store and archive the period, and send nothing.")
    private boolean archive;

    @Option(
            names = "--redirect-to",
            paramLabel = "ADDRESS",
            description = "With --email: a rehearsal. All mail goes there, and nothing is stored.")
    private @Nullable String redirectTo;

    @Option(
            names = "--resend",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NETID",
            description =
                    "With --email: send these reports again, unchanged. For a copy or a director, give the address.")
    private @Nullable List<String> resend;

    @Option(
            names = "--reissue",
            order = HelpOrder.OCCASIONAL,
            description = "With --email: compute the period afresh, and mail it marked as corrected.")
    private boolean reissue;

    @Option(
            names = "--note",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "TEXT",
            description = "With --reissue: your explanation, for the top of each report.")
    private @Nullable String note;

    @Option(
            names = "--changed-only",
            order = HelpOrder.OCCASIONAL,
            description =
                    "With --reissue: leave out those whose own hours, members, charges and allocations are as before.")
    private boolean changedOnly;

    Mode mode() {
        require(
                email || (redirectTo == null && resend == null && !reissue),
                "--redirect-to, --resend and --reissue need --email");
        require(reissue || (note == null && !changedOnly), "--note and --changed-only need --reissue");
        require(
                !changedOnly || redirectTo == null,
                "--changed-only cannot be rehearsed, since a rehearsal knows no earlier mailing");
        require(
                note == null || (!note.isBlank() && note.length() <= LONGEST_NOTE),
                "--note must have from 1 to " + LONGEST_NOTE + " characters");
        require(!(archive && email), "--archive sends nothing and --email archives too; give one of them");
        require(
                resend == null || (!reissue && redirectTo == null && only == null),
                "--resend cannot go with --reissue, --redirect-to or --only");
        if (email) {
            return redirectTo == null ? Mode.EMAIL : Mode.REHEARSAL;
        }
        return archive ? Mode.ARCHIVE : Mode.DRY_RUN;
    }

    void requireFitForCentre() {
        require(
                !archive,
                "the centre's report archives nothing; to fill in past months: corehours report sponsors --archive");
        require(
                only == null && !changedOnly,
                "--only and --changed-only do not go with the centre's report, which is the same for all of mail.directors");
    }

    Request.Delivery delivery() {
        return new Request.Delivery(
                Arguments.netids("--only", only),
                Arguments.address("--redirect-to", redirectTo),
                Optional.empty(),
                Arguments.netids("--resend", resend),
                reissue,
                Optional.ofNullable(note),
                changedOnly);
    }
}
