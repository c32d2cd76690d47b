package org.corehours.mail;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import org.corehours.host.Failure;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** An SMTP connection that tells how far a message got, and lets the outbox commit just before the final dot. */
final class WatchedTransport extends SMTPTransport {
    private Reply.Phase phase = Reply.Phase.SENDER;
    private Runnable beforeDot = () -> {};
    private @Nullable Reply refusal;
    private @Nullable RuntimeException commitFailure;

    WatchedTransport(Session session) {
        super(session, null);
    }

    Reply attempt(MimeMessage message, Runnable commit) {
        phase = Reply.Phase.SENDER;
        beforeDot = commit;
        refusal = null;
        try {
            sendMessage(message, message.getAllRecipients());
            return new Reply(phase, 250, "");
        } catch (MessagingException | IllegalStateException e) {
            if (commitFailure != null) {
                throw commitFailure;
            }
            String cause = Failure.reason(e);
            return refusal != null
                    ? refusal
                    : new Reply(
                            phase, 0, "the connection was lost" + (cause.equals("[EOF]") ? "" : " (" + cause + ")"));
        }
    }

    @Override
    protected void rcptTo() throws MessagingException {
        phase = Reply.Phase.RECIPIENT;
        super.rcptTo();
        phase = Reply.Phase.DATA;
    }

    /**
     * The two empty lines fall after the last MIME boundary, where they mean nothing. The first flushes the body, and the
     * second finds out whether the server has hung up meanwhile, while the message can still safely be sent again.
     */
    @Override
    protected void finishData() throws IOException, MessagingException {
        sendCommand("");
        try {
            beforeDot.run();
        } catch (RuntimeException e) {
            commitFailure = e;
            // For an IOException, the library drops the connection without completing the message.
            throw new IOException(e);
        }
        sendCommand("");
        sendCommand(".");
        phase = Reply.Phase.AFTER_DOT;
        if (readServerResponse() / 100 != 2) {
            throw new MessagingException(getLastServerResponse());
        }
    }

    /** Keeps the first refusal, which the library loses when its RSET afterwards fails too. */
    @Override
    protected int readServerResponse() throws MessagingException {
        int code = super.readServerResponse();
        if (refusal == null && code >= 400 && code < 600) {
            refusal = new Reply(phase, code, getLastServerResponse().strip().replaceAll("\\s+", " "));
        }
        return code;
    }
}
