package org.corehours.settings;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** Checks the addresses of the web servers in the settings, and decides whether a secret may be sent to them. */
public final class Endpoints {
    /**
     * Loopback is recognised only by its spelling, because another name may resolve differently between the check and
     * the connection.
     */
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)localhost|127(\\.(25[0-5]|(2[0-4]|1\\d|[1-9])?\\d)){3}|::1|\\[::1]");

    private Endpoints() {}

    /** Refuses an address that holds a login or a query, because the address is printed in messages. */
    public static URI parse(String text) {
        URI address = URI.create(text);
        if (!text.matches("https?://[^@?#]+") || address.getHost() == null || address.getPort() > 65_535) {
            throw new IllegalArgumentException();
        }
        return address;
    }

    public static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    public static boolean keepsSecrets(URI address) {
        return address.getScheme().equals("https") || isLoopback(address.getHost());
    }

    /**
     * Makes a request that follows no redirect. A redirect would send the secret to a server that the settings do not
     * name.
     */
    public static HttpURLConnection request(URI address, Optional<SSLSocketFactory> trust, Duration timeout)
            throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                (isLoopback(address.getHost())
                        ? address.toURL().openConnection(Proxy.NO_PROXY)
                        : address.toURL().openConnection());
        request.setInstanceFollowRedirects(false);
        request.setConnectTimeout((int) timeout.toMillis());
        request.setReadTimeout((int) timeout.toMillis());
        request.setRequestProperty("Accept", "application/json");
        if (request instanceof HttpsURLConnection secure) {
            trust.ifPresent(secure::setSSLSocketFactory);
        }
        return request;
    }
}
