package org.corehours.testing;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldif.LDIFException;
import java.net.InetAddress;
import java.util.stream.Stream;

/** A directory on a loopback port, without a schema, so that it can also play Active Directory. */
public final class LdapServer implements AutoCloseable {
    public static final String BASE = "dc=example,dc=edu";

    private final InMemoryDirectoryServer server;

    /** Changes the configuration before the server starts. */
    public interface Setup {
        void apply(InMemoryDirectoryServerConfig config) throws Exception;
    }

    public LdapServer(Setup setup) {
        try {
            var config = new InMemoryDirectoryServerConfig(BASE);
            config.setSchema(null);
            config.setListenerConfigs(
                    InMemoryListenerConfig.createLDAPConfig("plain", InetAddress.getLoopbackAddress(), 0, null));
            setup.apply(config);
            server = new InMemoryDirectoryServer(config);
            server.startListening();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        entry(BASE);
    }

    /** Attributes are written as in LDIF: {@code "mail: ada@example.edu"}. */
    public LdapServer entry(String dn, String... attributes) {
        try {
            server.add(Stream.concat(Stream.of("dn: " + dn, "objectClass: top"), Stream.of(attributes))
                    .toArray(String[]::new));
            return this;
        } catch (LDAPException | LDIFException e) {
            throw new IllegalStateException(e);
        }
    }

    public LdapServer person(String uid, String... attributes) {
        return entry(
                "uid=" + uid + "," + BASE,
                Stream.concat(Stream.of("uid: " + uid), Stream.of(attributes)).toArray(String[]::new));
    }

    public String url(String scheme) {
        return scheme + "://127.0.0.1:" + server.getListenPort();
    }

    /** The people section of site.yml, with any further keys of people.ldap. */
    public static String settings(String url, String... more) {
        return "people:\n  ldap:\n    url: %s\n    base: %s\n    %s\n"
                .formatted(url, BASE, String.join("\n    ", more));
    }

    public void hangUp() {
        server.closeAllConnections(false);
    }

    @Override
    public void close() {
        server.shutDown(true);
    }
}
