package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.unboundid.asn1.ASN1StreamReader;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchEntry;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchResult;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.protocol.BindResponseProtocolOp;
import com.unboundid.ldap.protocol.ExtendedResponseProtocolOp;
import com.unboundid.ldap.protocol.LDAPMessage;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPResult;
import com.unboundid.ldap.sdk.ResultCode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.corehours.testing.Job;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A directory that does not give its whole answer stops the run. It never reads as "no sponsor". */
@Timeout(value = 60, threadMode = SEPARATE_THREAD)
class LdapFailureTest {
    @RegisterExtension
    private final GreenMailExtension smtp = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder).jobs(Job.of("ada", "2026-11-01"), Job.of("bob", "2026-11-30"));
    }

    @Test
    void aServerThatIsDown() {
        assertStops("ldap://127.0.0.1:" + Programs.freePort(), "", "Connection refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ldap", "ldaps"})
    void aServerThatNeverAnswers(String scheme) throws IOException {
        try (ServerSocket silent = listen()) {
            assertStops(scheme + "://127.0.0.1:" + silent.getLocalPort(), "timeout: 1s", "people.ldap.timeout");
        }
    }

    @Test
    void aServerThatAgreesToStartTlsAndThenFallsSilent() throws IOException {
        try (ServerSocket server = listen()) {
            new Thread(() -> agreeToStartTls(server)).start();
            assertStops(
                    "ldap://127.0.0.1:" + server.getLocalPort(),
                    "timeout: 1s\n    start-tls: true",
                    "people.ldap.timeout");
        }
    }

    @Test
    void aServerThatFallsSilentBetweenTwoEntries() {
        Semaphore released = new Semaphore(0);
        try (LdapServer ldap = beforeBobsEntry(released::acquireUninterruptibly)) {
            assertStops(ldap.url("ldap"), "timeout: 1s", "people.ldap.timeout");
            released.release();
        }
    }

    @Test
    void aServerThatHangsUpBetweenTwoEntries() {
        AtomicReference<LdapServer> self = new AtomicReference<>();
        try (LdapServer ldap = beforeBobsEntry(() -> self.get().hangUp())) {
            self.set(ldap);
            assertStops(ldap.url("ldap"), "", "closed");
        }
    }

    @Test
    void aSizeLimit() {
        try (LdapServer ldap = withPeople(config -> config.setMaxSizeLimit(1))) {
            assertStops(ldap.url("ldap"), "", "size limit");
        }
    }

    @ParameterizedTest
    @ValueSource(
            ints = {
                ResultCode.TIME_LIMIT_EXCEEDED_INT_VALUE,
                ResultCode.REFERRAL_INT_VALUE,
                ResultCode.ADMIN_LIMIT_EXCEEDED_INT_VALUE,
                ResultCode.NO_SUCH_OBJECT_INT_VALUE,
                ResultCode.INSUFFICIENT_ACCESS_RIGHTS_INT_VALUE,
                ResultCode.BUSY_INT_VALUE
            })
    void aSearchThatEndsInAnError(int code) {
        var ending = new InMemoryOperationInterceptor() {
            @Override
            public void processSearchResult(InMemoryInterceptedSearchResult search) {
                search.setResult(new LDAPResult(search.getMessageID(), ResultCode.valueOf(code)));
            }
        };
        try (LdapServer ldap = withPeople(config -> config.addInMemoryOperationInterceptor(ending))) {
            assertStops(
                    ldap.url("ldap"),
                    "",
                    code == ResultCode.NO_SUCH_OBJECT_INT_VALUE ? "people.ldap.base" : "error code " + code);
        }
    }

    private void assertStops(String url, String setting, String cause) {
        site.settings(
                LdapServer.settings(url, setting) + """
                mail: {host: 127.0.0.1, port: %d, from: reports@example.edu, domain: example.edu}
                """.formatted(smtp.getSmtp().getPort()));
        String err = site.report("users", "--email", "--start", "2026-11-01", "--end", "2026-11-30")
                .expect(1)
                .err();
        assertThat(err.lines().filter(line -> line.contains("LDAP")))
                .singleElement()
                .asString()
                .contains(url, cause)
                .doesNotContain("Exception");
        assertThat(site.file("archive")).doesNotExist();
        assertThat(smtp.getReceivedMessages()).isEmpty();
    }

    private static LdapServer withPeople(LdapServer.Setup setup) {
        return new LdapServer(setup).person("ada").person("bob");
    }

    private static LdapServer beforeBobsEntry(Runnable mishap) {
        return withPeople(config -> config.addInMemoryOperationInterceptor(new InMemoryOperationInterceptor() {
            @Override
            public void processSearchEntry(InMemoryInterceptedSearchEntry found) {
                if (found.getSearchEntry().hasAttributeValue("uid", "bob")) {
                    mishap.run();
                }
            }
        }));
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static void agreeToStartTls(ServerSocket server) {
        try (Socket client = server.accept()) {
            var requests = new ASN1StreamReader(client.getInputStream());
            for (boolean isBind = true; isBind; ) {
                LDAPMessage request = LDAPMessage.readFrom(requests, false);
                isBind = request.getProtocolOpType() == LDAPMessage.PROTOCOL_OP_TYPE_BIND_REQUEST;
                var success = new LDAPResult(request.getMessageID(), ResultCode.SUCCESS);
                var reply = isBind ? new BindResponseProtocolOp(success) : new ExtendedResponseProtocolOp(success);
                new LDAPMessage(request.getMessageID(), reply, List.of())
                        .encode()
                        .writeTo(client.getOutputStream());
            }
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException | LDAPException e) {
            throw new IllegalStateException(e);
        }
    }
}
