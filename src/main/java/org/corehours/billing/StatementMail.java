package org.corehours.billing;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.ledger.Archive;
import org.corehours.mail.Mailing;
import org.corehours.mail.Message;
import org.corehours.people.Directory;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;

/** A statement as a message in the outbox. Its id is its number and its reader, and its figures say which lines it has. */
final class StatementMail {
    private static final String NO_SPONSOR = "no-sponsor";
    private static final String LINES = "lines:";

    private final Map<String, Statement> statements;
    private final StatementReaders readers;
    private final Directory directory;

    /** The closed bill of a mailing, with today's addresses. */
    StatementMail(Mailing mailing, Archive archive, Settings settings, Directory directory, Warnings warnings) {
        YearMonth month = YearMonth.from(mailing.period().first());
        ClosedBills bills = ClosedBills.in(archive);
        directory.recall(archive.sponsorsIn(month, settings.clusters(), warnings), true);
        this.statements = bills.asMailed(bills.find(month).orElseThrow()).statements().stream()
                .collect(Collectors.toMap(Statement::number, Function.identity()));
        this.readers = new StatementReaders(
                FundsFile.read(settings.get(BillingSettings.class).funds(), warnings),
                bills.books(),
                directory::ancestorsOf);
        this.directory = directory;
    }

    static NetId idOf(StatementReaders.Delivery delivery) {
        return NetId.of(
                delivery.statement().number() + "/" + StringUtils.defaultIfEmpty(delivery.reader(), NO_SPONSOR));
    }

    static String figuresOf(StatementReaders.Delivery delivery) {
        return LINES + HexFormat.of().formatHex(delivery.positions().toByteArray());
    }

    /** The sponsor must have been looked up. */
    static Optional<Address> addressOf(StatementReaders.Delivery delivery, Directory directory) {
        return delivery.address()
                .or(() -> Optional.of(delivery.reader())
                        .filter(id -> !id.isEmpty())
                        .map(NetId::of)
                        .flatMap(directory::addressOf));
    }

    /** The ids of the messages for some readers, who may be named as they were then, or as they are today. */
    Set<NetId> idsFor(Set<NetId> named, List<Message> messages) {
        Set<NetId> ids = new LinkedHashSet<>();
        for (NetId name : named) {
            List<Message> own = messages.stream()
                    .filter(message -> namesOf(message).contains(name))
                    .toList();
            // A reader may get several statements. If some of them failed, only those are sent again.
            boolean someFailed = own.stream().anyMatch(StatementMail::hasFailed);
            own.stream()
                    .filter(message -> hasFailed(message) || !someFailed)
                    .map(Message::recipient)
                    .forEach(ids::add);
            if (own.isEmpty()) {
                ids.add(name);
            }
        }
        return ids;
    }

    private static boolean hasFailed(Message message) {
        return message.state().needsAttention() || message.state() == Message.State.CANCELLED;
    }

    private List<NetId> namesOf(Message message) {
        if (message.kind() != Message.Kind.REPORT) {
            return List.of();
        }
        return Stream.concat(
                        Stream.of(message.netid().toString(), readerOf(message), message.address()),
                        readersToday(message).stream().map(StatementReaders.Delivery::reader))
                .map(NetId::of)
                .toList();
    }

    /** Fails if nobody may read all the message's lines any more. */
    Optional<Address> addressToday(Message message) {
        StatementReaders.Delivery today = readersToday(message).stream()
                .min(Comparator.comparing(each -> !each.reader().equalsIgnoreCase(readerOf(message))))
                .orElseThrow(
                        () -> Failure.badInput(
                                "--resend: the funds file now gives the accounts of " + message.netid()
                                        + " to several readers, so this statement would show them each other's lines; give those rows one email"));
        if (today.address().isPresent() || today.reader().isEmpty()) {
            return today.address();
        }
        directory.lookUp(List.of(NetId.of(today.reader())));
        return directory.newAddressOf(NetId.of(today.reader()));
    }

    private List<StatementReaders.Delivery> readersToday(Message message) {
        Statement whole = requireNonNull(
                statements.get(StringUtils.substringBefore(message.netid().toString(), '/')));
        BitSet lines = linesOf(message, whole);
        return readers.of(whole).stream()
                .filter(each -> lines.stream().allMatch(each.positions()::get))
                .toList();
    }

    /** Release 1.2.0 gave a sponsor their own lines, and a fund's address all of them. */
    private static BitSet linesOf(Message message, Statement whole) {
        if (message.figures().startsWith(LINES)) {
            return BitSet.valueOf(HexFormat.of().parseHex(message.figures().substring(LINES.length())));
        }
        String reader = readerOf(message);
        BitSet lines = new BitSet();
        IntStream.range(0, whole.lines().size())
                .filter(at -> reader.contains("@")
                        || StringUtils.defaultIfEmpty(whole.lines().get(at).sponsor(), NO_SPONSOR)
                                .equalsIgnoreCase(reader))
                .forEach(lines::set);
        return lines;
    }

    static String readerOf(Message message) {
        return StringUtils.substringAfter(message.netid().toString(), '/');
    }
}
