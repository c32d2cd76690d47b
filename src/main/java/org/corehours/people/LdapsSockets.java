package org.corehours.people;

import static java.util.Objects.requireNonNull;

import javax.net.SocketFactory;

/** Hands a {@code ca-file} to JNDI, which takes a socket factory only as the name of a public class. */
public final class LdapsSockets {
    private static final ThreadLocal<SocketFactory> CURRENT = new ThreadLocal<>();

    private LdapsSockets() {}

    static String nameFor(SocketFactory factory) {
        CURRENT.set(factory);
        return LdapsSockets.class.getName();
    }

    /** JNDI calls this method on the thread that connects. */
    public static SocketFactory getDefault() {
        return requireNonNull(CURRENT.get());
    }
}
