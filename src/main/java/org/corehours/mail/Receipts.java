package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.BrokenState;
import org.corehours.platform.Database;
import org.corehours.platform.Disk;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;

/** The receipts in the archive. They show whether the state has been lost, or replaced by an old copy. */
public final class Receipts {
    /**
     * After a correction or a crash, the receipt of a recently finished mailing can be out of date. The receipts of
     * this many of the latest mailings are therefore checked again.
     */
    private static final int MAILINGS_RECHECKED = 6;

    private final Optional<Path> folder;
    private final Outbox outbox;
    private final MailingRepository mailings;
    private final Map<Long, Path> files = new HashMap<>();

    private Receipts(Optional<Path> folder, Database database) {
        this.folder = folder;
        this.outbox = new Outbox(database);
        this.mailings = new MailingRepository(database);
    }

    /** A database in memory belongs to a rehearsal, which writes no receipts. */
    public Receipts(Path folder, Database database) {
        this(database.file().map(onDisk -> folder), database);
    }

    static Receipts none(Database database) {
        return new Receipts(Optional.empty(), database);
    }

    /** The address to which each reader's latest report of this type went. */
    public static Map<NetId, String> lastAddresses(Path folder, MailingType type) {
        Map<NetId, String> addresses = new HashMap<>();
        ofType(folder, type)
                .sorted(Comparator.comparing(receipt -> receipt.mailing().begunOn()))
                .flatMap(receipt -> receipt.lines().values().stream())
                .filter(line -> line.kind() == Message.Kind.REPORT && line.standing() == Receipt.Standing.OUT)
                .forEach(line -> addresses.put(line.netid(), line.address()));
        return addresses;
    }

    /**
     * One report in a receipt.
     *
     * @param isDue whether the report has not been sent, refused or cancelled
     * @param failedAt the address of a report that was closed without being sent, which is blank if it had none
     */
    public record Entry(LocalDate day, NetId reader, String figures, boolean isDue, Optional<String> failedAt) {}

    /** The reports in all receipts of one type. */
    public static List<Entry> entries(Path folder, MailingType type) {
        return ofType(folder, type)
                .flatMap(receipt -> receipt.lines().values().stream()
                        .filter(line -> line.kind() == Message.Kind.REPORT)
                        .map(line -> new Entry(
                                receipt.mailing().begunOn(),
                                line.netid(),
                                line.figures(),
                                line.standing() == Receipt.Standing.DUE,
                                line.standing() == Receipt.Standing.CLOSED
                                        ? Optional.of(line.address())
                                        : Optional.empty())))
                .toList();
    }

    public static Stream<Receipt> ofType(Path folder, MailingType type) {
        return Disk.list(folder).stream()
                .filter(file -> file.getFileName().toString().startsWith(type + "_"))
                .flatMap(file -> Receipt.read(file).stream());
    }

    public static List<Receipt> readAll(Path folder) {
        return Disk.list(folder).stream()
                .flatMap(file -> Receipt.read(file).stream())
                .toList();
    }

    /**
     * Fails if the state lacks a mailing that has a receipt, or would send a message that a receipt shows as sent or
     * closed.
     */
    void requireKnownTo(Path databaseFile) {
        Set<String> known = mailings.all().stream().map(Receipt::fileName).collect(Collectors.toSet());
        Stream<Path> unknown = folder.stream()
                .flatMap(own -> Disk.list(own).stream())
                .filter(file -> !known.contains(file.getFileName().toString())
                        && Receipt.read(file).isPresent());
        Stream<Path> ahead =
                unfinished().stream().filter(this::isBehindReceipt).flatMap(mailing -> fileOf(mailing).stream());
        Stream.concat(unknown, ahead).findFirst().ifPresent(file -> {
            throw new BrokenState(
                    databaseFile, "is new, or an old copy: it does not know of mail that " + file + " lists");
        });
    }

    private boolean isBehindReceipt(Mailing mailing) {
        return fileOf(mailing)
                .filter(Files::exists)
                .flatMap(Receipt::read)
                .filter(receipt -> outbox.messages(mailing).stream()
                        .anyMatch(message ->
                                message.state().isOpen() && receipt.standingOf(message) != Receipt.Standing.DUE))
                .isPresent();
    }

    private List<Mailing> unfinished() {
        return Stream.of(MailingType.values())
                .flatMap(type -> outbox.unfinished(type).stream())
                .toList();
    }

    /** Rewrites the receipts from the state. The journal must have been applied first. */
    public void update() {
        folder.ifPresent(Disk::sweep);
        List<Mailing> all = mailings.all();
        List<Mailing> unfinished = unfinished();
        for (int at = 0; at < all.size(); at++) {
            Mailing mailing = all.get(at);
            if (at >= all.size() - MAILINGS_RECHECKED
                    || unfinished.contains(mailing)
                    || fileOf(mailing).filter(Files::notExists).isPresent()) {
                update(mailing);
            }
        }
    }

    /** Rewrites the receipt of one mailing, however old it is. */
    public void update(Mailing mailing) {
        fileOf(mailing).ifPresent(file -> write(mailing, file));
    }

    private void write(Mailing mailing, Path file) {
        byte[] text = outbox.messages(mailing).stream()
                .map(message -> Receipt.line(
                                message,
                                Set.of(Message.LOST, Message.REPLACED).contains(message.reason())
                                        ? Receipt.Standing.DUE
                                        : Receipt.Standing.of(message.state()))
                        + "\n")
                .collect(Collectors.joining("", Receipt.header(mailing) + "\n", ""))
                .getBytes(UTF_8);
        if (Disk.contents(file).filter(old -> Arrays.equals(old, text)).isEmpty()) {
            Disk.writeDurably(file, out -> out.write(text));
        }
    }

    /** Appends a line to the mailing's receipt. The line is on disk when this method returns. */
    void note(Message message, Receipt.Standing standing) {
        if (folder.isPresent()) {
            Disk.appendLine(files.computeIfAbsent(message.mailingId(), this::begin), Receipt.line(message, standing));
        }
    }

    private Path begin(long id) {
        Mailing mailing = mailings.all().stream()
                .filter(each -> each.id() == id)
                .findFirst()
                .orElseThrow();
        Path file = fileOf(mailing).orElseThrow();
        if (Files.notExists(file)) {
            write(mailing, file);
        }
        return file;
    }

    private Optional<Path> fileOf(Mailing mailing) {
        return folder.map(own -> own.resolve(Receipt.fileName(mailing)));
    }
}
