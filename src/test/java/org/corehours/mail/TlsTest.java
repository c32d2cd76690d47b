package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.MailingSite.DUE;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.Programs;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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

    private void assertRefused(String cause) {
        assertThat(site.email().expect(1).err()).contains("cannot connect to the SMTP server", cause);
        assertThat(server.mail()).isEmpty();
        assertThat(site.counts()).isEqualTo(Map.of("pending", 3));
    }

    private void serve(String tls, String name) throws Exception {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(keys.resolve(name).toFile(), SECRET.toCharArray()), SECRET.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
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
}
