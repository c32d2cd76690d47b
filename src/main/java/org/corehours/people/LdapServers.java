package org.corehours.people;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;

/** The directory's servers. Each server is used until it fails, and the whole request is then repeated on the next. */
final class LdapServers implements AutoCloseable {
    private final List<LdapConnection> connections;
    private final List<String> troubles = new ArrayList<>();
    private final Warnings warnings;

    /** A search or a read. */
    interface Question<T> {
        T putTo(LdapConnection connection) throws LdapConnection.Unavailable;
    }

    LdapServers(LdapSettings settings, Map<String, String> environment, Warnings warnings) {
        this.connections = settings.urls().stream()
                .map(url -> new LdapConnection(url, settings, environment))
                .toList();
        this.warnings = warnings;
    }

    /** A refused password fails the command at once, because trying it on every server could lock the account. */
    <T> T ask(Question<T> question) {
        while (true) {
            LdapConnection connection = connections.get(troubles.size());
            boolean wasOpen = connection.isOpen();
            try {
                T answer = question.putTo(connection);
                troubles.forEach(trouble -> warnings.add("a later server of people.ldap.url was used: " + trouble));
                return answer;
            } catch (LdapConnection.Unavailable e) {
                connection.close();
                if (wasOpen) {
                    // A server or a firewall may have dropped the idle connection, so this server gets one new one.
                    continue;
                }
                Failure failure = Failure.of(e);
                if (troubles.size() == connections.size() - 1) {
                    throw troubles.isEmpty() ? failure : failure.followedBy(String.join("\n", troubles));
                }
                troubles.add(failure.getMessage());
            }
        }
    }

    @Override
    public void close() {
        connections.forEach(LdapConnection::close);
    }
}
