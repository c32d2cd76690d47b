package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.corehours.ledger.Books;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevisionTest {
    private static final NetId ADA = NetId.of("ada");

    private static Mailing mailing(int revision) {
        return new Mailing(
                revision,
                MailingType.SPONSORS,
                Books.days("11-01..11-30"),
                revision,
                true,
                LocalDate.of(2024, 12, 1),
                Instant.EPOCH,
                "",
                "",
                Optional.empty());
    }

    private static Revision after(Revision.Purpose purpose, int mailings, int adaLastHad, String figures) {
        Message sent = new Message(
                1,
                adaLastHad,
                1,
                Message.Kind.REPORT,
                ADA,
                "",
                "ada@example.edu",
                false,
                "",
                figures,
                Optional.empty(),
                Message.State.SENT,
                "",
                0,
                Optional.empty(),
                false);
        return new Revision(
                purpose,
                IntStream.rangeClosed(1, mailings)
                        .mapToObj(RevisionTest::mailing)
                        .toList(),
                Map.of(ADA, sent));
    }

    @ParameterizedTest
    @CsvSource({
        "CORRECTION, 1, same, ",
        "CHANGES, 1, same, unchanged",
        "CHANGES, 1, other, ",
        "REMAINDER, 1, other, sent before the state was lost",
        "REMAINDER, 2, same, sent before the state was lost",
        "REMAINDER, 2, other, "
    })
    void whoIsLeftOutDependsOnThePurpose(Revision.Purpose purpose, int mailings, String figuresNow, String reason) {
        Revision revision = after(purpose, mailings, 1, "same");

        assertThat(revision.leavesOut(ADA, figuresNow)).isEqualTo(Optional.ofNullable(reason));
        assertThat(revision.leavesOut(NetId.of("bob"), figuresNow)).isEmpty();
    }

    @Test
    void theRemainderOfAFirstMailingIsNoCorrection() {
        assertThat(Revision.FIRST.isMarkedCorrected()).isFalse();
        assertThat(after(Revision.Purpose.REMAINDER, 1, 1, "").isMarkedCorrected())
                .isFalse();
        assertThat(after(Revision.Purpose.REMAINDER, 2, 1, "").isMarkedCorrected())
                .isTrue();
    }

    @Test
    void aReaderHearsOnlyOnceThatTheirHoursAreGone() {
        assertThat(after(Revision.Purpose.CORRECTION, 1, 1, "some").earlierReaders())
                .containsOnlyKeys(ADA);
        assertThat(after(Revision.Purpose.CORRECTION, 2, 2, Fingerprint.NO_HOURS)
                        .earlierReaders())
                .isEmpty();
    }
}
