package org.corehours.mail;

import static java.util.Objects.requireNonNull;

import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.mail.MailSettings.Tls;
import org.corehours.platform.Failure;
import org.corehours.settings.CaFile;
import org.corehours.settings.Login;
import org.jspecify.annotations.Nullable;

/** The mail server. One connection serves many messages, and is reopened when the server closes it. */
public final class Smtp implements AutoCloseable {
    /** Matches a host name with a domain. Java gives a bare IP address if it finds no name, and that does not match. */
    private static final Pattern FULL_HOST_NAME =
            Pattern.compile("(?i)(?!localhost\\d*\\.).+\\.(?!localdomain\\d*$)[a-z][\\w-]*");

    private final MailSettings.Server server;
    private final Session session;
    private final @Nullable String password;
    private final @Nullable TokenLogin oauth;
    private @Nullable WatchedTransport transport;

    /** Fetches the secret and certificates now, so that a missing one shows before anything is archived. */
    public Smtp(MailSettings.Server server, Map<String, String> environment) {
        this.server = server;
        this.oauth = server.oauth()
                .map(settings -> new TokenLogin(settings, server.login().orElseThrow(), server, environment))
                .orElse(null);
        this.password = oauth != null
                ? null
                : server.login().map(login -> login.password(environment)).orElse(null);
        this.session = Session.getInstance(properties(server, password != null));
    }

    private static Properties properties(MailSettings.Server server, boolean hasPassword) {
        Properties properties = new Properties();
        // By default, all three timeouts are infinite.
        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(name -> properties.put(
                        "mail.smtp." + name, Long.toString(server.timeout().toMillis())));
        boolean tlsIsOptional = server.tls().isEmpty();
        Map.of(
                        "auth",
                        hasPassword,
                        "starttls.enable",
                        tlsIsOptional || server.uses(Tls.STARTTLS),
                        "starttls.required",
                        server.uses(Tls.STARTTLS),
                        "ssl.enable",
                        server.uses(Tls.SMTPS),
                        "ssl.checkserveridentity",
                        !tlsIsOptional,
                        "socketFactory.fallback",
                        false,
                        "quitwait",
                        false)
                .forEach((name, on) -> properties.put("mail.smtp." + name, on.toString()));
        properties.put("mail.smtp.socketFactory", new NoDelaySocketFactory());
        if (tlsIsOptional) {
            properties.put("mail.smtp.ssl.trust", "*");
        } else {
            server.caFile().ifPresent(file -> properties.put("mail.smtp.ssl.socketFactory", CaFile.trusting(file)));
        }
        return properties;
    }

    /** Connects, starts TLS and logs in, unless there is already a connection with a valid login. */
    public void connect() {
        if (oauth != null && oauth.needsToken()) {
            // SMTP does not allow a second login on one connection.
            close();
        }
        if (transport != null) {
            return;
        }
        if (oauth == null) {
            open();
        } else {
            openWithToken(oauth);
        }
    }

    private WatchedTransport open() {
        return open(new WatchedTransport(session));
    }

    private WatchedTransport open(WatchedTransport fresh) {
        fresh.setLocalHost(server.helo().orElseGet(() -> greetingName(fresh.getLocalHost(), server.senderDomain())));
        try {
            fresh.connect(
                    server.host(),
                    server.port(),
                    server.login().map(Login::name).orElse(null),
                    password);
            transport = fresh;
            return fresh;
        } catch (AuthenticationFailedException e) {
            throw Failure.failed(this + " refused the login; check mail.username and the password", e);
        } catch (MessagingException e) {
            if (!fresh.failedToStartTls()) {
                throw Failure.failed("cannot connect to " + this, e);
            }
            if (server.tls().isPresent()) {
                throw Failure.failed("cannot connect to " + this, e).followedBy(adviceOnTls());
            }
            // A Postfix whose certificate is missing still offers STARTTLS. Mail servers then go on without it too.
            WatchedTransport plain = new WatchedTransport(session);
            plain.setStartTLS(false);
            return open(plain);
        }
    }

    private String adviceOnTls() {
        return "The server must offer STARTTLS, with a certificate that names " + server.host()
                + " and that Java or mail.ca-file trusts. With mail.tls: none, the mail"
                + (server.login().isPresent() ? " and the login are" : " is") + " sent unencrypted.";
    }

    /** Google's relay can refuse a greeting with a short name such as "localhost", so the sender's domain replaces such a name. */
    static @Nullable String greetingName(@Nullable String machine, Optional<String> senderDomain) {
        return machine != null && FULL_HOST_NAME.matcher(machine).matches() ? machine : senderDomain.orElse(machine);
    }

    private void openWithToken(TokenLogin login) {
        boolean isNewToken = login.needsToken();
        String credentials = login.credentials();
        WatchedTransport fresh = open();
        String trouble;
        try {
            if (!fresh.offersXoauth2()) {
                trouble = "does not offer XOAUTH2, which mail.oauth needs";
            } else if (fresh.logInByXoauth2(credentials)) {
                return;
            } else if (fresh.getLastReturnCode() < 0) {
                trouble = "hung up during the login";
            } else {
                trouble =
                        "refused the token; check mail.username, mail.oauth.scope and the client's right to that mailbox: "
                                + login.withoutSecrets(fresh.getLastServerResponse());
            }
        } catch (MessagingException e) {
            trouble = "broke off the login: " + login.withoutSecrets(Failure.reason(e));
        }
        close();
        login.dropToken();
        if (isNewToken) {
            throw Failure.failed(this + " " + trouble);
        }
        openWithToken(login);
    }

    /** Whether a login took place. If a password is set and the server offers no AUTH, mail is sent without a login. */
    public boolean hasLoggedIn() {
        return transport != null
                && server.login().isPresent()
                && (transport.supportsExtension("AUTH") || transport.supportsExtension("AUTH=LOGIN"));
    }

    /** Says how the open connection is protected. */
    public String protection() {
        if (!requireNonNull(transport).isSSL()) {
            return "the connection is not encrypted";
        }
        return server.tls().isPresent()
                ? "the connection is encrypted, and the certificate is checked"
                : "the connection is encrypted, but the certificate is not checked";
    }

    boolean isConnected() {
        return transport != null;
    }

    Reply send(MimeMessage message, Runnable beforeDot) {
        Reply heard = requireNonNull(transport).attempt(message, beforeDot);
        Reply reply = oauth == null ? heard : oauth.interpret(heard);
        if (reply.endsConnection()) {
            close();
        }
        return reply;
    }

    @Override
    public void close() {
        try {
            if (transport != null) {
                transport.close();
            }
        } catch (MessagingException e) {
            Logger.getLogger(Smtp.class.getName()).fine(() -> "the server had already hung up: " + e);
        } finally {
            transport = null;
        }
    }

    @Override
    public String toString() {
        return "the SMTP server " + server.host() + ":" + server.port();
    }
}
