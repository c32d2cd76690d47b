package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchResult;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.LDAPResult;
import com.unboundid.ldap.sdk.ResultCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Job;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A list in people.ldap.url. */
class LdapFailoverTest {
    private static final String BIND = "bind-dn: cn=reader\n    password: new";

    private final LdapServer good = new LdapServer(config -> config.addAdditionalBindCredentials("cn=reader", "new"))
            .person("ada", "displayName: Ada Good");
    private final String down = "ldap://127.0.0.1:" + Programs.freePort();
    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).jobs(Job.of("ada", "2026-11-10"));
    }

    @AfterEach
    void stop() {
        good.close();
    }

    @Test
    void theFirstServerIsUsedWhileItAnswers() {
        assertThat(report("", good.url("ldap"), down).ok().err()).doesNotContain(down);
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Good");
    }

    @Test
    void serversThatAreDownSilentOrBusyArePassedOverWithAWarning() throws IOException {
        var givingUp = new InMemoryOperationInterceptor() {
            @Override
            public void processSearchResult(InMemoryInterceptedSearchResult search) {
                search.setResult(new LDAPResult(search.getMessageID(), ResultCode.BUSY));
            }
        };
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                LdapServer busy = new LdapServer(config -> config.addInMemoryOperationInterceptor(givingUp))
                        .person("ada", "displayName: Ada Busy")) {
            String silent = "ldap://127.0.0.1:" + listener.getLocalPort();
            assertThat(report("timeout: 2s", down, silent, busy.url("ldap"), good.url("ldap"))
                            .ok()
                            .err())
                    .contains("a later server of people.ldap.url was used", down, silent, busy.url("ldap"));
        }
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Good");
    }

    @Test
    void whenAllFailTheRunFailsAndNamesEach() {
        String alsoDown = "ldap://127.0.0.1:" + Programs.freePort();
        assertThat(report("", down, alsoDown).expect(1).err())
                .contains(down, alsoDown)
                .doesNotContain("was used");
    }

    @Test
    void aRefusedPasswordIsNotTriedOnTheNextServer() {
        try (LdapServer strict = new LdapServer(config -> config.addAdditionalBindCredentials("cn=reader", "old"))) {
            assertThat(report(BIND + "\n    start-tls: false", strict.url("ldap"), good.url("ldap"))
                            .expect(1)
                            .err())
                    .contains("refused the bind");
        }
    }

    @Test
    void aListMayNotFallBackToAPasswordInClearText() {
        assertThat(report(BIND, down.replace("ldap:", "ldaps:"), good.url("ldap"))
                        .expect(1)
                        .err())
                .contains("cannot use StartTLS with the LDAP server " + good.url("ldap"));
    }

    @Test
    void anEmptyListOrABadEntryIsRefused() {
        assertThat(report("").expect(2).err()).contains("people.ldap needs url");
        assertThat(report("", down, "dc2").expect(2).err()).contains("people.ldap.url must be a URL", "dc2");
    }

    private Outcome report(String setting, String... urls) {
        return site.settings(LdapServer.settings(List.of(urls).toString(), setting))
                .report("sponsors");
    }
}
