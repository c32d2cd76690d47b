package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;

/**
 * Records who has received a mailing, and is stored outside the state. Its file has one line for the mailing and one
 * for each message. If a message has two lines, the later one counts.
 *
 * @param mailing the mailing, without its database id
 */
public record Receipt(Mailing mailing, Map<Addressee, Line> lines) {
    private static final Pattern NAME = Pattern.compile("([a-z]+)_([\\d-]{10})_([\\d-]{10})_(\\d{1,6})\\.txt");

    /** A standing is coarser than a message's state, so that it does not depend on where a process was killed. */
    enum Standing {
        DUE,
        /** The server has accepted the message, or may have. */
        OUT,
        CLOSED;

        static Standing of(Message.State state) {
            return state.isOpen() ? DUE : state.isOut() ? OUT : CLOSED;
        }
    }

    /** @param address is empty for a report, because a report is identified by its NetID alone */
    record Addressee(Message.Kind kind, NetId netid, String address) {
        static Addressee of(Message.Kind kind, NetId netid, String address) {
            return new Addressee(kind, netid, kind == Message.Kind.REPORT ? "" : address);
        }

        static Addressee of(Message message) {
            return of(message.kind(), message.netid(), message.address());
        }
    }

    record Line(Standing standing, Message.Kind kind, NetId netid, String address, String figures) {}

    /** Whether none of its messages is still to be sent. */
    public boolean isFinished() {
        return lines.values().stream().noneMatch(line -> line.standing == Standing.DUE);
    }

    static String fileName(Mailing mailing) {
        return mailing.type() + "_" + mailing.period().first() + "_"
                + mailing.period().last() + "_" + mailing.revision() + ".txt";
    }

    static String header(Mailing mailing) {
        return words("mailing", mailing.monthly() ? "monthly" : "chosen", mailing.begunOn(), mailing.figures());
    }

    static String line(Message message, Standing standing) {
        return text(new Line(standing, message.kind(), message.netid(), message.address(), message.figures()));
    }

    static String text(Line line) {
        return words(
                line.standing.name().toLowerCase(Locale.ROOT),
                line.kind.stored().toLowerCase(Locale.ROOT),
                line.netid,
                line.address,
                line.figures);
    }

    /** Returns nothing if the text is not the line of a message. */
    static Optional<Line> parse(String text) {
        return attempt(() -> parse(List.of(text.split(" ", -1))));
    }

    private static String words(Object... values) {
        return Stream.of(values)
                .map(value -> URLEncoder.encode(value.toString(), UTF_8).replace("%40", "@"))
                .collect(Collectors.joining(" "));
    }

    /**
     * Returns nothing if the file is not named like a receipt. The name alone shows that the period was mailed, even if
     * the lines are damaged.
     */
    static Optional<Receipt> read(Path file) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        if (!name.matches()) {
            return Optional.empty();
        }
        List<List<String>> lines =
                Disk.wholeLines(file).map(line -> List.of(line.split(" ", -1))).toList();
        return attempt(() -> new Period(LocalDate.parse(name.group(2)), LocalDate.parse(name.group(3))))
                .flatMap(period -> attempt(() -> {
                    Map<Addressee, Line> messages = new LinkedHashMap<>();
                    lines.forEach(words -> attempt(() -> parse(words))
                            .ifPresent(line -> messages.put(Addressee.of(line.kind, line.netid, line.address), line)));
                    List<String> header = lines.isEmpty() ? List.of() : lines.get(0);
                    LocalDate begun =
                            attempt(() -> LocalDate.parse(header.get(2))).orElse(period.dayAfter());
                    return new Receipt(
                            new Mailing(
                                    0,
                                    constant(MailingType.class, name.group(1)),
                                    period,
                                    Integer.parseInt(name.group(4)),
                                    !header.contains("chosen"),
                                    begun,
                                    begun.atStartOfDay(ZoneOffset.UTC).toInstant(),
                                    attempt(() -> decode(header.get(3))).orElse(""),
                                    "",
                                    Optional.empty()),
                            messages);
                }));
    }

    private static Line parse(List<String> words) {
        return new Line(
                constant(Standing.class, words.get(0)),
                Message.Kind.ofStored(words.get(1)),
                NetId.of(decode(words.get(2))),
                decode(words.get(3)),
                decode(words.get(4)));
    }

    private static String decode(String word) {
        return URLDecoder.decode(word, UTF_8);
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }

    private static <T> Optional<T> attempt(Supplier<T> parser) {
        try {
            return Optional.of(parser.get());
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Returns what the receipt says about a message that is still open in the state. */
    Standing standingOf(Message message) {
        return Optional.ofNullable(lines.get(Addressee.of(message)))
                .map(Line::standing)
                .orElse(Standing.DUE);
    }
}
