package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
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

    /** What the server has for STARTTLS. */
    enum Certificate {
        GOOD,
        SELF_SIGNED,
        FOR_ANOTHER_HOST,
        /** The server offers STARTTLS, and then refuses it, as Postfix does. */
        UNREADABLE,
        NONE
    }

    @BeforeAll
    static void makeCertificates() {
        certify("loopback", "ip:127.0.0.1");
        certify("elsewhere", "dns:mail.example.edu");
        certify("stranger", "ip:127.0.0.1");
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
    void byDefaultATokenGoesOnlyToAServerWithATrustedCertificate() throws Exception {
        List<String> logins = logins();
        try (WebServer tokens = tokenServer("loopback")) {
            assertRefused("STARTTLS is required");
            assertThat(tokens.requests()).hasSize(1);
            offer(Certificate.SELF_SIGNED);
            assertRefused("certification path");
            assertThat(logins).isEmpty();
            offer(Certificate.GOOD);
            site.email().ok();
        }
        assertThat(server.mail()).hasSize(3).allMatch(Mail::encrypted);
    }

    @Test
    void byDefaultALoginUsesStartTls() throws Exception {
        offer(Certificate.GOOD);
        logInWithAPassword();

        assertThat(checked())
                .startsWith("ok")
                .endsWith("the login; the connection is encrypted, and the certificate is checked");
        site.email().ok();

        assertThat(server.mail()).hasSize(3).allMatch(Mail::encrypted);
        assertThat(server.mail()).extracting(Mail::login).containsOnly("robot:hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "SELF_SIGNED, certification path",
        "FOR_ANOTHER_HOST, No subject alternative names matching",
        "UNREADABLE, 454",
        "NONE, STARTTLS is required"
    })
    void byDefaultAPasswordGoesOnlyToAServerWithATrustedCertificate(Certificate certificate, String cause)
            throws Exception {
        offer(certificate);
        List<String> logins = logInWithAPassword();

        assertThat(checked()).startsWith("FAIL").contains(cause);
        assertRefused("With mail.tls: none, the mail and the login are sent unencrypted");

        assertThat(logins).isEmpty();
    }

    @Test
    void aSiteCanChooseToLogInWithoutTls() throws Exception {
        offer(Certificate.SELF_SIGNED);
        logInWithAPassword();
        site.set("mail.tls", "none");

        assertThat(checked()).endsWith("accepts the login; the connection is not encrypted");
        site.email().ok();

        assertThat(server.mail()).hasSize(3).noneMatch(Mail::encrypted);
    }

    @ParameterizedTest
    @CsvSource({"GOOD, true", "SELF_SIGNED, true", "FOR_ANOTHER_HOST, true", "UNREADABLE, false", "NONE, false"})
    void withoutALoginStartTlsIsUsedWhereverItWorks(Certificate certificate, boolean encrypted) throws Exception {
        offer(certificate);

        assertThat(checked())
                .startsWith("ok")
                .endsWith(encrypted ? "but the certificate is not checked" : "not encrypted");
        site.email().ok();

        assertThat(server.mail()).extracting(Mail::encrypted).containsExactly(encrypted, encrypted, encrypted);
    }

    private void offer(Certificate certificate) throws Exception {
        if (certificate != Certificate.NONE) {
            String name = switch (certificate) {
                case SELF_SIGNED -> "stranger";
                case FOR_ANOTHER_HOST -> "elsewhere";
                default -> "loopback";
            };
            server.offerStartTls(context(name));
            if (certificate != Certificate.SELF_SIGNED) {
                site.set("mail.ca-file", pem(name));
            }
        }
        if (certificate == Certificate.UNREADABLE) {
            server.always(SmtpServer.Turn.START_TLS, "454 4.7.0 TLS not available due to local problem");
        }
    }

    private List<String> logInWithAPassword() {
        site.set("mail.username", "robot").set("mail.password", "hunter2");
        return logins();
    }

    private List<String> logins() {
        List<String> logins = new CopyOnWriteArrayList<>();
        server.on(SmtpServer.Turn.LOGIN, login -> {
            logins.add(login);
            return null;
        });
        return logins;
    }

    /** What {@code check} says about the mail server. */
    private String checked() {
        return site.run("check")
                .out()
                .lines()
                .filter(line -> line.matches("\\w+ +mail .*"))
                .findFirst()
                .orElseThrow();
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
