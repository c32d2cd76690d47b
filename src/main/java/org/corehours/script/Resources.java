package org.corehours.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import org.corehours.host.Failure;

/** The script texts in the jar. */
final class Resources {
    private Resources() {}

    static String text(String name) {
        try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.failed("cannot read the built-in " + name, e);
        }
    }
}
