package org.corehours.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/** Reads the files that are bundled in the jar. */
public final class Resources {
    private Resources() {}

    public static byte[] bytes(String name) {
        try (InputStream in = requireNonNull(Resources.class.getResourceAsStream("/" + name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw Failure.failed("cannot read " + name + " from the installation", e);
        }
    }

    public static String text(String name) {
        return new String(bytes(name), UTF_8);
    }
}
