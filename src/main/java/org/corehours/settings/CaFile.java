package org.corehours.settings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.corehours.platform.Failure;
import org.jspecify.annotations.Nullable;

/** Loads the {@code ca-file} of a mail, LDAP or Prometheus server. */
public final class CaFile {
    private CaFile() {}

    /** Returns a factory for sockets that trust only the PEM file's certificates. */
    public static SSLSocketFactory trusting(Path file) {
        return sockets(file, false);
    }

    /** Returns a factory for sockets that trust the PEM file's certificates and Java's own. */
    public static SSLSocketFactory alsoTrusting(Path file) {
        return sockets(file, true);
    }

    private static SSLSocketFactory sockets(Path file, boolean withJavasOwn) {
        try (InputStream in = Files.newInputStream(file)) {
            List<Certificate> trusted =
                    new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(in));
            if (trusted.isEmpty()) {
                throw Failure.badInput("the ca-file " + file + " holds no certificate");
            }
            if (withJavasOwn) {
                trusted.addAll(List.of(((X509TrustManager) managers(null)[0]).getAcceptedIssuers()));
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : trusted) {
                store.setCertificateEntry("ca-" + store.size(), certificate);
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers(store), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw Failure.badInput("cannot read the ca-file " + file, e);
        }
    }

    private static TrustManager[] managers(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        return trust.getTrustManagers();
    }
}
