package org.corehours.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * What is remembered of an alert. The marks of a message are stored with it, in the outbox and in its receipt.
 *
 * @param subject a hash of what the alert is about, and of its round
 * @param urgency an alert is not raised if its subject has had one that was at least as urgent
 */
record Mark(String subject, double urgency) {
    static Mark of(double urgency, Object... subject) {
        return new Mark(
                UUID.nameUUIDFromBytes(Arrays.toString(subject).getBytes(UTF_8)).toString(), urgency);
    }

    static String stored(Stream<Mark> marks) {
        return marks.map(mark -> mark.subject + "_" + mark.urgency).collect(Collectors.joining(" "));
    }

    /** A word that is damaged is left out. */
    static Stream<Mark> parse(String stored) {
        return Stream.of(stored.split(" "))
                .map(word -> word.split("_"))
                .filter(parts -> parts.length == 2 && NumberUtils.isCreatable(parts[1]))
                .map(parts -> new Mark(parts[0], Double.parseDouble(parts[1])));
    }
}
