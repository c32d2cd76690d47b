package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.Programs;
import org.corehours.testing.SmtpServer;
import org.corehours.testing.WebServer;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest extends WithMailingSite {
    private static final String SECRET = "changeit";

    @TempDir
    private static Path keys;

    @BeforeAll
    static void makeCertificates() {
        certify("loopback", "ip:127.0.0.1");
        certify("elsewhere", "dns:mail.example.edu");
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "smtps"})
    void logsInAndSendsEncrypted(String tls) throws Exception {
        serve(tls, "loopback");
        site.set("mail.ca-file", pem("loopback")).set("mail.username", "robot").set("mail.password-env", "SMTP_SECRET");

        Cli.cli()
                .at(DUE)
                .with(Map.of("SMTP_SECRET", "hunter2"))
                .run(site.files().reportArguments("sponsors", "--email"))
                .ok();

        assertThat(server.mail()).hasSize(3).allMatch(Mail::encrypted);
        assertThat(server.mail()).extracting(Mail::login).containsOnly("robot:hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "smtps"})
    void refusesACertificateThatNobodyVouchesFor(String tls) throws Exception {
        serve(tls, "loopback");
        assertRefused("certification path");

        site.set("mail.ca-file", pem("elsewhere"));
        assertRefused("certification path");
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "smtps"})
    void refusesATrustedCertificateForAnotherHost(String tls) throws Exception {
        serve(tls, "elsewhere");
        site.set("mail.ca-file", pem("elsewhere"));

        assertRefused("No subject alternative names matching");
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "smtps"})
    void fetchesATokenAndUsesItEncrypted(String tls) throws Exception {
        serve(tls, "loopback");
        try (WebServer tokens = tokenServer("loopback")) {
            site.email().ok();
            assertThat(tokens.requests()).hasSize(1);
        }
        assertThat(server.mail()).hasSize(3).allMatch(Mail::encrypted);
        assertThat(server.mail()).extracting(Mail::login).containsOnly("robot:Bearer abc");
    }

    @Tag("real")
    @ParameterizedTest
    @ValueSource(strings = {"starttls", "smtps"})
    void theInstalledCommandsRuntimeHasWhatThatNeeds(String tls) throws Exception {
        serve(tls, "loopback");
        try (WebServer tokens = tokenServer("loopback")) {
            Programs.run(site.command()).ok();
            assertThat(tokens.requests()).hasSize(1);
        }
        assertThat(server.mail()).hasSize(3).allMatch(Mail::encrypted);
    }

    @ParameterizedTest
    @CsvSource({"loopback, certification path", "elsewhere, No subject alternative names matching"})
    void aTokenServerWithTheWrongCertificateNeverSeesTheSecret(String certificate, String cause) throws Exception {
        try (WebServer tokens = tokenServer(certificate)) {
            site.set("mail.ca-file", pem("elsewhere"));
            assertThat(site.email().expect(1).err()).contains("cannot get a token", cause);
            assertThat(tokens.requests()).isEmpty();
        }
    }

    @Test
    void aTokenIsNotSentWhereStartTlsIsMissing() throws Exception {
        server.always(SmtpServer.Turn.LOGIN, "535 a login in clear text");
        try (WebServer tokens = tokenServer("loopback")) {
            site.set("mail.tls", "starttls");
            assertRefused("STARTTLS is required");
            assertThat(tokens.requests()).hasSize(1);
        }
    }

    @Test
    void prometheusGetsItsTokenOnlyOnceItsCertificateIsTrusted() throws Exception {
        try (var prometheus = new WebServer(Optional.of(context("loopback")))) {
            site.set("storage.prometheus", prometheus.url()).set("storage.token", "abc");
            site.set("storage.scratch", "[{cluster: alder, filesystem: tmp}]");
            assertThat(site.report(DUE, "sponsors").ok().err()).contains("certification path");
            assertThat(prometheus.requests()).isEmpty();

            site.set("storage.ca-file", pem("loopback")).report(DUE, "sponsors").ok();
            assertThat(prometheus.requests())
                    .extracting(WebServer.Request::authorization)
                    .containsExactly("Bearer abc");
        }
    }

    private WebServer tokenServer(String certificate) throws Exception {
        WebServer tokens = new WebServer(Optional.of(context(certificate)))
                .answering(request -> new WebServer.Answer(200, "{\"access_token\":\"abc\"}"));
        site.files().write("secret", "hunter2");
        site.set("mail.ca-file", pem(certificate)).set("mail.username", "robot");
        site.set(
                "mail.oauth",
                "{token-url: '" + tokens.url() + "', client-id: app, scope: mail, client-secret-file: secret}");
        return tokens;
    }

    private void assertRefused(String cause) {
        assertThat(site.email().expect(1).err()).contains("cannot connect to the SMTP server", cause);
        assertThat(server.mail()).isEmpty();
        assertThat(site.counts()).isEqualTo(Map.of("pending", 3));
    }

    private static SSLContext context(String name) throws Exception {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(keys.resolve(name).toFile(), SECRET.toCharArray()), SECRET.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }

    private void serve(String tls, String name) throws Exception {
        SSLContext context = context(name);
        if (tls.equals("smtps")) {
            server.speakSmtps(context);
        } else {
            server.offerStartTls(context);
        }
        site.set("mail.tls", tls);
    }

    private static void certify(String name, String host) {
        keytool(name, "-genkeypair", "-keyalg", "EC", "-dname", "CN=" + name, "-ext", "san=" + host);
        keytool(name, "-exportcert", "-rfc", "-file", pem(name));
    }

    private static void keytool(String name, Object... args) {
        Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
        Programs.run(keytool, args, "-keystore", keys.resolve(name), "-storepass", SECRET)
                .ok();
    }

    private static Path pem(String name) {
        return keys.resolve(name + ".pem");
    }

    @Test
    void aRefusalAtTheEhloAfterStartTlsIsShown() throws Exception {
        serve("starttls", "loopback");
        site.set("mail.ca-file", pem("loopback"));
        var greetings = new AtomicInteger();
        server.on(
                SmtpServer.Turn.EHLO,
                name -> greetings.incrementAndGet() % 2 == 0 ? "421 4.7.0 Try again later" + SmtpServer.HANG_UP : null);
        assertRefused("421 4.7.0 Try again later");
    }
}
