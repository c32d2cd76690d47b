package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import org.corehours.settings.Login;
import org.jspecify.annotations.Nullable;

/** Logs in by XOAUTH2, and reuses a token until it is due for renewal. */
final class TokenLogin {
    private static final Pattern EXPIRED = Pattern.compile("(?i)(token|session) ?(has |is )?expired|expired token");

    private final Redactor redactor = new Redactor();
    private final String mailbox;
    private final TokenServer tokens;
    private TokenServer.@Nullable Token token;
    private boolean hasDelivered;

    TokenLogin(OAuthSettings settings, Login login, MailSettings.Server server, Map<String, String> environment) {
        this.mailbox = login.name();
        this.tokens = new TokenServer(settings, login.password(environment), server, redactor);
    }

    boolean needsToken() {
        return token == null || token.isDue();
    }

    /** The client's answer in SASL XOAUTH2, with a new token if one is needed. */
    String credentials() {
        if (token == null || token.isDue()) {
            token = tokens.fetch();
            hasDelivered = false;
        }
        String plain = "user=" + mailbox + "\1auth=Bearer " + token.value() + "\1\1";
        return redactor.hiding(Base64.getEncoder().encodeToString(plain.getBytes(UTF_8)));
    }

    void dropToken() {
        token = null;
    }

    String withoutSecrets(String text) {
        return redactor.clean(text);
    }

    /**
     * A refused login is the sender's problem in any phase, so the message stays pending. If the token has already
     * delivered mail, it may have been withdrawn since, and is replaced. A token that has delivered nothing is kept,
     * because a new one would be refused too.
     */
    Reply interpret(Reply reply) {
        hasDelivered |= reply.isAccepted();
        String text = withoutSecrets(reply.text());
        if (!isAboutLogin(reply)) {
            return new Reply(reply.phase(), reply.code(), text);
        }
        if (hasDelivered) {
            dropToken();
        }
        if (reply.phase() == Reply.Phase.AFTER_DOT) {
            // The message is deferred and not repeated at once, because the outbox must first record that it was not
            // sent.
            return new Reply(Reply.Phase.SENDER, 454, text);
        }
        return new Reply(Reply.Phase.SENDER, hasDelivered ? 421 : reply.code(), text);
    }

    private static boolean isAboutLogin(Reply reply) {
        return !reply.endsConnection()
                && (reply.phase() == Reply.Phase.SENDER
                        || reply.code() == 530
                        || reply.code() == 535
                        || EXPIRED.matcher(reply.text()).find());
    }
}
