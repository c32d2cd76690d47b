package org.corehours.records.jobstats;

import java.util.Base64;
import java.util.Optional;
import java.util.zip.DataFormatException;
import org.corehours.usage.Measurement;
import tools.jackson.core.JacksonException;

/** Decodes {@code JS1:} + base64(gzip(JSON)). Each thread needs its own instance. */
public final class Jobstats {
    public static final String PREFIX = "JS1:";

    private final Gunzip gunzip = new Gunzip();

    /** A payload that cannot be read. */
    public static final class Undecodable extends Exception {
        private static final long serialVersionUID = 1L;

        Undecodable(String reason) {
            super(reason, null, false, false);
        }
    }

    /** The result is empty if Jobstats did not write the comment, or if it recorded no measurements. */
    public Optional<Measurement> measure(String comment, long elapsed) throws Undecodable {
        if (!comment.startsWith(PREFIX) || comment.equals("JS1:Short") || comment.equals("JS1:None")) {
            return Optional.empty();
        }
        try {
            return NodeSums.read(gunzip.inflate(Base64.getDecoder().decode(comment.substring(PREFIX.length()))))
                    .measurement(elapsed);
        } catch (IllegalArgumentException | JacksonException | DataFormatException e) {
            throw new Undecodable(e.toString());
        }
    }
}
