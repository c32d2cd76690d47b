package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.LdapServer.BASE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.corehours.testing.Job;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.Slapd;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A password and an ldap:// URL, with OpenLDAP. Its log shows each bind, and the strength of its encryption. */
@Tag("real")
class RealLdapTlsTest {
    private static final String READER = "cn=reader," + BASE;
    private static final String BIND = "BIND dn=\"" + READER + "\"";

    private Site site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new Site(folder).jobs(Job.of("ada", "2026-11-10"));
    }

    @Test
    void aTrustedServerGetsThePasswordEncrypted() throws Exception {
        report(certificate(), "ca-file: server.pem").ok();
        assertThat(site.usage().get(0)).containsEntry("name", "Ada Byron");
        assertThat(site.read("slapd.log").lines().filter(line -> line.contains(BIND + " mech=SIMPLE")))
                .isNotEmpty()
                .allMatch(line -> line.matches(".* ssf=[1-9]\\d*"));
    }

    @Test
    void aServerWithASelfSignedCertificateGetsNoPassword() throws Exception {
        assertThat(report(certificate(), "").expect(1).err()).contains("people.ldap.ca-file");
        assertThat(site.read("slapd.log")).contains("STARTTLS").doesNotContain(BIND);
    }

    @Test
    void aServerWithoutACertificateGetsNoPassword() throws Exception {
        assertThat(report("", "").expect(1).err()).contains("cannot use StartTLS");
        assertThat(site.read("slapd.log"))
                .contains("EXT oid=1.3.6.1.4.1.1466.20037")
                .doesNotContain(BIND);
    }

    @Test
    void aSiteCanChooseToSendThePasswordUnencrypted() throws Exception {
        report("", "start-tls: false").ok();
        assertThat(site.read("slapd.log")).contains(BIND);
    }

    /** Returns the lines of slapd.conf that name a new certificate. */
    private String certificate() {
        Programs.run(
                        List.of("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=directory"),
                        List.of("-addext", "subjectAltName=IP:127.0.0.1"),
                        List.of("-keyout", site.file("server.key"), "-out", site.file("server.pem")))
                .ok();
        return "TLSCertificateFile %s\nTLSCertificateKeyFile %s"
                .formatted(site.file("server.pem"), site.file("server.key"));
    }

    private Outcome report(String tls, String setting) throws IOException {
        site.write("people.ldif", """
                dn: %1$s
                objectClass: domain

                dn: uid=ada,%1$s
                objectClass: inetOrgPerson
                cn: Ada
                sn: Byron
                displayName: Ada Byron
                """.formatted(BASE));
        try (Slapd slapd = Slapd.start(site, tls, "rootdn " + READER + "\nrootpw sesame")) {
            return site.settings(LdapServer.settings(slapd.url(), "bind-dn: " + READER, "password: sesame", setting))
                    .report("users");
        }
    }
}
