package org.corehours.people;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.corehours.testing.Programs;

/** A server's certificate, made afresh so that it never expires in the repository. */
record SelfSigned(SSLContext context, Path pem) {
    private static final String PASSWORD = "for-tests";

    /** @param host as keytool writes it: {@code ip:127.0.0.1} or {@code dns:NAME} */
    static SelfSigned of(String host, Path folder) throws IOException, GeneralSecurityException {
        Path file = Files.createTempDirectory(folder, "certificate").resolve("store.p12");
        Programs.run(
                        Path.of(System.getProperty("java.home"), "bin", "keytool"),
                        List.of("-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC", "-alias", "server"),
                        List.of("-dname", "CN=directory", "-ext", "san=" + host),
                        List.of("-keystore", file, "-storepass", PASSWORD))
                .ok();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        String encoded = Base64.getMimeEncoder()
                .encodeToString(store.getCertificate("server").getEncoded());
        String pem = "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n";
        return new SelfSigned(context, Files.writeString(file.resolveSibling("ca.pem"), pem, US_ASCII));
    }
}
