package org.corehours.people;

import static com.unboundid.ldap.listener.InMemoryListenerConfig.createLDAPConfig;
import static com.unboundid.ldap.listener.InMemoryListenerConfig.createLDAPSConfig;
import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSimpleBindRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.OperationType;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.corehours.testing.Cli;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Binding, ldaps and StartTLS. */
class LdapSecurityTest {
    private static final String PASSWORD = "open sesame";

    private static SelfSigned ours;
    private static SelfSigned anotherHosts;

    private final List<String> passwordsSeen = new CopyOnWriteArrayList<>();
    private Site site;

    enum Transport {
        /** The server has no certificate, and the site has written {@code start-tls: false}. */
        PLAIN,
        /** The server has no certificate, and the site has written nothing about that. */
        NO_CERTIFICATE,
        LDAPS,
        /** With a password, the site has written nothing about StartTLS. */
        START_TLS
    }

    @BeforeAll
    static void makeCertificates(@TempDir Path folder) throws Exception {
        ours = SelfSigned.of("ip:127.0.0.1", folder);
        anotherHosts = SelfSigned.of("dns:ldap.example.edu", folder);
    }

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).jobs(Job.of("ada", "2026-11-10"));
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "LDAPS", "START_TLS"})
    void bindsBeforeSearching(Transport transport) {
        report(transport, ours, trusting(ours), PASSWORD).ok();
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Byron");
        assertThat(passwordsSeen).containsOnly(PASSWORD);
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "LDAPS", "START_TLS"})
    void searchesAnonymously(Transport transport) {
        report(transport, ours, trusting(ours), "").ok();
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Byron");
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "LDAPS", "START_TLS"})
    void aWrongPasswordFailsAndIsNotPrinted(Transport transport) {
        assertThat(report(transport, ours, trusting(ours), "guess-123")
                        .expect(1)
                        .err())
                .contains("refused the bind")
                .doesNotContain("guess-123");
    }

    @ParameterizedTest
    @EnumSource(names = {"LDAPS", "START_TLS"})
    void anUntrustedServerNeverSeesThePassword(Transport transport) {
        for (String trust : List.of("", trusting(anotherHosts))) {
            assertThat(report(transport, ours, trust, PASSWORD).expect(1).err())
                    .contains("certificate", "people.ldap.ca-file");
        }
        assertThat(passwordsSeen).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"LDAPS", "START_TLS"})
    void aTrustedCertificateForAnotherHostIsRefused(Transport transport) {
        assertThat(report(transport, anotherHosts, trusting(anotherHosts), PASSWORD)
                        .expect(1)
                        .err())
                .contains("certificate", "127.0.0.1");
        assertThat(passwordsSeen).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "start-tls: true"})
    void aPasswordNeverFallsBackToClearText(String setting) {
        assertThat(report(Transport.NO_CERTIFICATE, ours, setting, PASSWORD)
                        .expect(1)
                        .err())
                .contains("cannot use StartTLS with the LDAP server", "people.ldap.start-tls: false");
        assertThat(passwordsSeen).isEmpty();
    }

    @Test
    void anAnonymousSearchNeedsNoCertificate() {
        report(Transport.NO_CERTIFICATE, ours, "", "").ok();
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Byron");
    }

    @Test
    void checkSaysThatAPasswordIsNotEncrypted() {
        Supplier<Outcome> check = () -> {
            site.settings(site.read("site.yml") + FakeSlurm.in(site).settings());
            return Cli.corehours("check", "--basepath", site.folder());
        };
        assertThat(run(Transport.PLAIN, ours, "", PASSWORD, check).out())
                .contains("the LDAP password is sent unencrypted");
        assertThat(run(Transport.NO_CERTIFICATE, ours, "", PASSWORD, check).out())
                .containsPattern("FAIL +people .*StartTLS");
        assertThat(run(Transport.START_TLS, ours, trusting(ours), PASSWORD, check)
                        .out())
                .containsPattern("ok +people")
                .doesNotContain("unencrypted");
    }

    @Test
    void inAMixedListStartTlsIsOnlyForThePlainServers() {
        try (LdapServer secure = start(Transport.LDAPS, ours.context(), false);
                LdapServer plain = start(Transport.START_TLS, ours.context(), false)) {
            secure.person("ada", "displayName: Ada Byron");
            site.settings(LdapServer.settings(
                    "[" + secure.url("ldaps") + ", " + plain.url("ldap") + "]", trusting(ours), "start-tls: true"));
            site.report("users").ok();
        }
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Byron");
    }

    private static String trusting(SelfSigned certificate) {
        return "ca-file: " + certificate.pem();
    }

    @Tag("real")
    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "LDAPS", "START_TLS"})
    void theInstalledCommandsRuntimeHasWhatThatNeeds(Transport transport) {
        run(
                        transport,
                        ours,
                        trusting(ours),
                        PASSWORD,
                        () -> Programs.run(
                                Programs.corehoursCommand(),
                                site.reportArguments("users", "--as-of=2026-12-02", "--out", site.file("out"))))
                .ok();
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Byron");
    }

    private Outcome report(Transport transport, SelfSigned certificate, String setting, String password) {
        return run(transport, certificate, setting, password, () -> site.report("users"));
    }

    private Outcome run(
            Transport transport, SelfSigned certificate, String setting, String password, Supplier<Outcome> command) {
        try (LdapServer ldap = start(transport, certificate.context(), !password.isEmpty())) {
            ldap.person("ada", "displayName: Ada Byron");
            site.settings(LdapServer.settings(
                    ldap.url(transport == Transport.LDAPS ? "ldaps" : "ldap"),
                    setting,
                    transport == Transport.START_TLS && password.isEmpty() ? "start-tls: true" : "",
                    transport == Transport.PLAIN ? "start-tls: false" : "",
                    password.isEmpty() ? "" : "bind-dn: cn=reader\n    password: " + password));
            return command.get();
        }
    }

    private LdapServer start(Transport transport, SSLContext tls, boolean needsBind) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        return new LdapServer(config -> {
            config.setListenerConfigs(
                    switch (transport) {
                        case PLAIN, NO_CERTIFICATE -> createLDAPConfig("plain", loopback, 0, null);
                        case LDAPS -> createLDAPSConfig("ldaps", loopback, 0, tls.getServerSocketFactory(), null);
                        case START_TLS -> createLDAPConfig("start-tls", loopback, 0, tls.getSocketFactory());
                    });
            config.addAdditionalBindCredentials("cn=reader", PASSWORD);
            config.setAuthenticationRequiredOperationTypes(needsBind ? List.of(OperationType.SEARCH) : List.of());
            config.addInMemoryOperationInterceptor(new InMemoryOperationInterceptor() {
                @Override
                public void processSimpleBindRequest(InMemoryInterceptedSimpleBindRequest bind) {
                    if (!bind.getRequest().getBindDN().isEmpty()) {
                        passwordsSeen.add(bind.getRequest().getPassword().stringValue());
                    }
                }
            });
        });
    }
}
