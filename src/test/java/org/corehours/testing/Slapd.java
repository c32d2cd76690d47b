package org.corehours.testing;

import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real OpenLDAP on a loopback port, with the site's people.ldif. It logs each operation to slapd.log. */
public record Slapd(Process process, int port) implements AutoCloseable {

    /** The lines of {@code global} go before the database in slapd.conf, and those of {@code database} after it. */
    public static Slapd start(Site site, String global, String database) throws IOException {
        site.write("slapd.conf", """
                include /etc/ldap/schema/core.schema
                include /etc/ldap/schema/cosine.schema
                include /etc/ldap/schema/nis.schema
                include /etc/ldap/schema/inetorgperson.schema
                modulepath /usr/lib/ldap
                moduleload back_mdb
                %s
                database mdb
                suffix %s
                directory %s
                index objectClass,uid eq
                %s
                """.formatted(
                        global, LdapServer.BASE, Files.createDirectory(site.file("mdb")), database));
        Path settings = site.file("slapd.conf");
        Programs.run("/usr/sbin/slapadd", "-q", "-f", settings, "-l", site.file("people.ldif"))
                .ok();
        int port = Programs.freePort();
        Process process = new ProcessBuilder(
                        "/usr/sbin/slapd", "-d", "stats", "-f", settings.toString(), "-h", urlOf(port))
                .redirectErrorStream(true)
                .redirectOutput(site.file("slapd.log").toFile())
                .start();
        Slapd slapd = new Slapd(process, port);
        try {
            SlurmLab.await("slapd", slapd::answers);
            return slapd;
        } catch (RuntimeException | AssertionError e) {
            slapd.close();
            throw e;
        }
    }

    public String url() {
        return urlOf(port);
    }

    private static String urlOf(int port) {
        return "ldap://127.0.0.1:" + port;
    }

    private boolean answers() {
        try (var connection = new LDAPConnection("127.0.0.1", port)) {
            return connection.getEntry(LdapServer.BASE) != null;
        } catch (LDAPException e) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
