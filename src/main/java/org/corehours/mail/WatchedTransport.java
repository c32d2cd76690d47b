package org.corehours.mail;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import org.corehours.platform.Failure;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** An SMTP connection that tells how far a message got, and lets the outbox commit just before the final dot. */
final class WatchedTransport extends SMTPTransport {
    private Reply.Phase phase = Reply.Phase.SENDER;
    private Runnable beforeDot = () -> {};
    private boolean greeted;
    private boolean startedTls;
    private @Nullable Reply refusal;
    private @Nullable RuntimeException commitFailure;

    WatchedTransport(Session session) {
        super(session, null);
    }

    /** The mail library requires the transport's lock to be held, in this method and the next. */
    synchronized boolean offersXoauth2() {
        return supportsAuthentication("XOAUTH2");
    }

    /** Whether the server accepts the credentials. If not, its last response says why. */
    synchronized boolean logInByXoauth2(String credentials) throws MessagingException {
        int code = simpleCommand("AUTH XOAUTH2 " + credentials);
        if (code == 334) {
            // An empty challenge asks for the credentials on a line of their own. Any other challenge is an error,
            // which must be answered with an empty line.
            code = simpleCommand(getLastServerResponse().substring(3).isBlank() ? credentials : "");
        }
        return code == 235;
    }

    /** After STARTTLS, the library greets again and ignores a refusal. The refusal would then show only as a lost connection. */
    @Override
    protected boolean ehlo(String name) throws MessagingException {
        boolean accepted = super.ehlo(name);
        if (!accepted && greeted && refusal != null) {
            throw greetingRefused(name, refusal);
        }
        greeted = accepted;
        return accepted;
    }

    @Override
    protected void startTLS() throws MessagingException {
        super.startTLS();
        startedTls = true;
    }

    /** After a failed attempt to connect, this tells whether STARTTLS was the step that failed. */
    boolean failedToStartTls() {
        return getStartTLS() && greeted && !startedTls;
    }

    /** The library tries HELO after a refused EHLO. If the server has hung up by then, only the first refusal says why. */
    @Override
    protected void helo(String name) throws MessagingException {
        try {
            super.helo(name);
        } catch (MessagingException e) {
            throw refusal == null ? e : greetingRefused(name, refusal);
        }
    }

    private static MessagingException greetingRefused(String name, Reply reply) {
        return new MessagingException("it refused \"EHLO " + name + "\" (mail.helo sets that name): " + reply.text());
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
     * Sends two empty lines before the final dot. They come after the last MIME boundary, so mail programs ignore them.
     * The first flushes the body. The second detects whether the server has closed the connection meanwhile, at a time
     * when the message can still safely be sent again.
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
