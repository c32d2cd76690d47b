package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.sponsors;
import static org.corehours.testing.SmtpServer.HANG_UP;
import static org.corehours.testing.SmtpServer.SILENCE;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.corehours.testing.Programs;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpFailureTest extends WithMailingSite {
    private static final String QUOTA = "554 5.0.0 no more mail today";

    @Test
    void a550RefusesOneRecipientAndIsAnnouncedOnce() {
        server.always(Turn.RECIPIENT, "s02", "550 5.1.1 no such user");

        assertThat(site.email().expect(4).err()).contains("refused: s02 <s02@example.edu>: 550 5.1.1 no such user");
        server.recover();
        site.email().ok();

        assertThat(server.recipients()).containsExactly("s01", "s03");
        assertThat(site.listed("refused")).containsExactly("s02");
        assertThat(server.connections()).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"SENDER", "RECIPIENT", "DOT"})
    void a451IsTriedAgainAfterTheOthers(Turn turn) {
        var seen = new AtomicInteger();
        server.on(turn, recipient -> seen.getAndIncrement() == 0 ? "451 4.7.1 greylisted" : null);

        site.email().ok();

        assertThat(server.recipients()).containsExactly("s02", "s03", "s01");
    }

    @Test
    void a4xxStaysPendingForThreeDaysAndIsThenRefused() {
        site.set("mail.admins", "[staff@example.edu]").set("mail.admin-copies", 0);
        server.always(Turn.RECIPIENT, "s01", "451 4.2.2 mailbox full");

        assertThat(site.email().expect(1).err()).contains("still pending", "451 4.2.2", "Run the same command again");
        server.always(Turn.RECIPIENT, "s01", "421 4.2.2 mailbox full" + HANG_UP);
        site.report(daysLater(3).minusSeconds(1), "sponsors", "--email").expect(1);
        assertThat(site.listed("pending")).containsExactly("s01");
        assertThat(server.recipients()).as("the digest waits").containsExactly("s02", "s03");

        assertThat(site.report(daysLater(3), "sponsors", "--email").expect(4).err())
                .contains("put off for three days");
        assertThat(site.listed("refused")).containsExactly("s01");
        assertThat(server.recipients()).containsExactly("s02", "s03", "staff");
    }

    @Test
    void a421AfterTwentyMessagesOpensAnotherConnection() {
        site.groups(45);
        var seen = new AtomicInteger();
        server.on(Turn.SENDER, none -> seen.incrementAndGet() % 21 == 0 ? "421 4.7.0 too many" + HANG_UP : null);

        site.email().ok();

        assertThat(server.recipients()).isEqualTo(sponsors(45));
        assertThat(server.connections()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {HANG_UP, "354 go ahead" + HANG_UP})
    void aConnectionLostBeforeTheDotIsTriedAgain(String answerToData) {
        server.once(Turn.DATA, "s02", answerToData);

        site.email().ok();

        assertThat(server.recipients()).containsExactly("s01", "s03", "s02");
    }

    @ParameterizedTest
    @ValueSource(strings = {HANG_UP, SILENCE})
    void aConnectionLostAfterTheDotIsUncertainAndNeverRepeated(String answerToDot) {
        site.set("mail.timeout", "2s");
        server.once(Turn.DOT, "s02", answerToDot);

        assertThat(site.email().expect(4).err()).contains("uncertain: s02", "--resend");
        site.email().ok();

        assertThat(server.recipients()).containsExactly("s01", "s02", "s03");
        assertThat(site.listed("uncertain")).containsExactly("s02");
    }

    @Test
    void aServerThatDropsEveryMessageDoesNotMakeEveryoneUncertain() {
        site.groups(8);
        server.always(Turn.DOT, HANG_UP);

        site.email().expect(1);

        assertThat(site.counts()).isEqualTo(Map.of("uncertain", 3, "pending", 5));
    }

    @Test
    void aServerThatNeverAnswers() {
        site.set("mail.timeout", "1s");
        server.always(Turn.GREETING, SILENCE);

        assertStopsWithAllPending("timed out");
    }

    @Test
    void noServer() {
        int port = Programs.freePort();
        site.set("mail.port", port);

        assertStopsWithAllPending("cannot connect to the SMTP server 127.0.0.1:" + port);
    }

    @Test
    void aRefusedLogin() {
        site.set("mail.username", "robot").set("mail.password", "hunter2").set("mail.tls", "none");
        server.always(Turn.LOGIN, "535 5.7.8 bad credentials");

        assertThat(assertStopsWithAllPending("refused the login")).doesNotContain("hunter2");
    }

    @Test
    void startTlsThatIsNotOffered() {
        site.set("mail.tls", "starttls");

        assertStopsWithAllPending("STARTTLS");
    }

    @Test
    void a5xxToMailFrom() {
        server.always(Turn.SENDER, "553 5.7.1 not your address");

        assertStopsWithAllPending("refused the sender");
    }

    @ParameterizedTest
    @EnumSource(names = {"RECIPIENT", "DOT"})
    void five5xxInARowAreTheSendersTrouble(Turn turn) {
        site.groups(8);
        var seen = new AtomicInteger();
        server.on(turn, recipient -> seen.incrementAndGet() > 2 ? QUOTA : null);

        assertThat(site.email().expect(1).err()).contains("5 messages in a row", QUOTA);
        assertThat(seen).hasValue(7);
        assertThat(site.counts()).isEqualTo(Map.of("sent", 2, "pending", 6));

        server.recover();
        site.email().ok();
        assertThat(server.recipients()).containsExactlyInAnyOrderElementsOf(sponsors(8));
    }

    @Test
    void fiveBadNeighboursDoNotBlockLaterMailings() {
        site.groups(6);
        server.on(Turn.RECIPIENT, recipient -> recipient.startsWith("s06") ? null : "550 unknown user");
        site.email().expect(1);
        site.report(daysLater(1), "sponsors", "--email").expect(1);

        site.report(daysLater(3), "sponsors", "--email").expect(4);

        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "refused", 5));
    }

    @Test
    void four5xxInARowAreAboutTheirOwnMessages() {
        site.groups(9);
        server.on(Turn.DOT, recipient -> recipient.startsWith("s05") ? null : "552 5.3.4 too big");

        site.email().expect(4);

        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "refused", 8));
    }

    @Test
    void anyNumberOfBadAddressesInARowAreRefused() {
        site.groups(7);
        server.on(Turn.RECIPIENT, recipient -> recipient.startsWith("s07") ? null : "550 5.1.1 no such user");

        site.email().expect(4);

        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "refused", 6));
    }

    private String assertStopsWithAllPending(String cause) {
        String err = site.email().expect(1).err();
        assertThat(err).contains(cause, "Run the same command again", "corehours cancel sponsors");
        assertThat(server.mail()).isEmpty();
        assertThat(site.counts()).isEqualTo(Map.of("pending", 3));
        return err;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "550 5.1.0 <reports@example.edu>: Sender address rejected: User unknown in relay recipient table",
                "550 5.1.90 Your message can't be sent because you've reached your daily limit"
            })
    void troubleWithTheSenderThatShowsAtRcptRefusesNobody(String reply) {
        server.always(Turn.RECIPIENT, reply);
        assertStopsWithAllPending(reply);
        site.report(daysLater(5), "sponsors", "--email").expect(1);

        server.recover();
        site.report(daysLater(6), "sponsors", "--email").ok();
        assertThat(server.recipients()).containsExactlyInAnyOrderElementsOf(sponsors(3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "450 4.1.8 <reports@example.edu>: Sender address rejected: Domain not found",
                "550 Sender verify failed",
                "554 5.7.1 <host[192.0.2.1]>: Client host rejected: Access denied"
            })
    void theseRepliesToRcptAreAboutTheSenderToo(String text) {
        assertThat(reply(Reply.Phase.RECIPIENT, text).isAboutSender()).isTrue();
    }

    private static Reply reply(Reply.Phase phase, String text) {
        return new Reply(phase, Integer.parseInt(text.substring(0, 3)), text);
    }

    @Test
    void aServerThatMindsTheSenderForOneRecipientAloneBlocksNoLaterMailing() {
        server.always(Turn.RECIPIENT, "s01", "554 5.7.1 Sender address rejected: not allowed to write to this list");
        site.email().expect(1);
        site.report(daysLater(1), "sponsors", "--email").expect(1);
        site.report(daysLater(3), "sponsors", "--email").expect(4);
        assertThat(site.counts()).isEqualTo(Map.of("sent", 2, "refused", 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "554 5.2.252 SendAsDenied; not allowed to send as reports@example.edu",
                "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
                "550 5.2.251 Sender throttled due to continuous mailbox full errors",
                "550 5.2.253 Sender throttled",
                "550 5.2.254 Sender throttled",
                "550 5.2.255 Sender throttled",
                "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"
            })
    void theseRepliesAreAboutTheSendersAccount(String text) {
        assertThat(reply(Reply.Phase.AFTER_DOT, text).holdsForEveryRecipient()).isTrue();
    }

    @Test
    void troubleWithTheSendersAccountRefusesNobody() {
        server.always(Turn.DOT, "550-5.7.1 Daily SMTP relay limit exceeded for user.\r\n550 5.7.1 gsmtp");
        site.email().expect(1);
        server.recover();
        site.email().ok();
        assertThat(server.recipients()).containsExactlyInAnyOrderElementsOf(sponsors(3));
    }

    @Test
    void aRecipientsFullMailboxIsNotTheSendersTrouble() {
        server.always(Turn.DOT, "s02", "554 5.2.2 mailbox full; STOREDRV.Deliver.Exception:QuotaExceededException");
        site.email().expect(4);
        assertThat(site.listed("refused")).containsExactly("s02");
    }

    @Test
    void aRefusalAtEhloIsShown() {
        site.set("mail.helo", "login1.example.edu");
        server.always(Turn.EHLO, "421 4.7.0 Try again later" + HANG_UP);
        assertThat(assertStopsWithAllPending("421 4.7.0 Try again later"))
                .contains("EHLO login1.example.edu", "mail.helo");
    }
}
