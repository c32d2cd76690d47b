package org.corehours.mail;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.people.Eraser;
import org.corehours.platform.Database;
import org.corehours.platform.Failure;
import org.corehours.usage.NetId;

/** Takes a person out of the outbox and the receipts. Who has had each mailing stays on record, under the pseudonym. */
public record OutboxErasure(Eraser eraser) {
    private static final String FORGOTTEN = "its reader was forgotten";

    /** These reasons name nobody, and other rules recognise them by their words. */
    private static final Set<String> FIXED_REASONS =
            Set.of(FORGOTTEN, Message.LOST, Message.REPLACED, Message.UNSUBSCRIBED, Message.UNCHANGED);

    /** The name and the address under which a message went to someone. Either may be empty. */
    public record Contact(NetId netid, String name, String address) {}

    /** Readers who are known only by their address are left out. */
    public static Stream<Contact> contactsIn(Database database) {
        return new MailingRepository(database)
                .all().stream()
                        .flatMap(mailing -> new Outbox(database).messages(mailing).stream())
                        .filter(message -> message.kind() == Message.Kind.REPORT
                                || message.copyReader().isPresent())
                        .flatMap(message -> contact(
                                message.copyReader().map(CopyReader::netid).orElse(message.netid()),
                                message.name(),
                                message.address()));
    }

    public static Stream<Contact> contactsIn(Path receipts) {
        return Receipts.readAll(receipts).stream()
                .flatMap(receipt -> receipt.lines().values().stream())
                .filter(line -> line.kind() == Message.Kind.REPORT)
                .flatMap(line -> contact(line.netid(), "", line.address()));
    }

    private static Stream<Contact> contact(NetId id, String name, String address) {
        String reader = readerIn(id.toString());
        return reader.contains("@") ? Stream.empty() : Stream.of(new Contact(NetId.of(reader), name, address));
    }

    /** The id of a statement is its number, a slash and its reader. */
    private static String readerIn(String id) {
        return id.substring(id.indexOf('/') + 1);
    }

    private String inId(String id) {
        String reader = readerIn(id);
        return eraser.isNetId(reader) || eraser.isAddress(reader)
                ? id.substring(0, id.length() - reader.length()) + eraser.pseudonym()
                : id;
    }

    private boolean isToThem(Message.Kind kind, String id, String address) {
        return eraser.isAddress(address) || (kind == Message.Kind.REPORT && !inId(id).equals(id));
    }

    /** A repeated {@code --reissue} recognises its correction by a hash of the usage table, which the pseudonym changes. */
    public static void requireNoOpenCorrection(Database database, Instant now) {
        for (Mailing mailing : new MailingRepository(database).all()) {
            if (mailing.revision() > 1
                    && !mailing.type().isDaily()
                    && mayBeRepeated(MailingStatus.of(mailing, new Outbox(database)), now)) {
                throw Failure.refused(mailing + " is a correction that has not finished, and people could get it twice."
                        + " First repeat its command, or run: corehours cancel " + mailing.type());
            }
        }
    }

    /** Its command may also have been killed just after the last message. */
    private static boolean mayBeRepeated(MailingStatus status, Instant now) {
        Mailing mailing = status.mailing();
        return status.messages().stream().anyMatch(message -> message.state().isOpen())
                || (mailing.sent().isEmpty()
                        && status.all(Message.State.CANCELLED).isEmpty()
                        && mailing.created().isAfter(now.minus(Duration.ofDays(1))));
    }

    /** Returns how many stored messages had the person. It can be repeated, so each mailing has a transaction of its own. */
    public int applyTo(Database database) {
        Set<Long> letters = new HashSet<>();
        boolean isOrdinaryWord = netIdIsAnOrdinaryWord();
        for (Mailing mailing : new MailingRepository(database).all()) {
            database.commit(() -> {
                Map<Long, List<Message>> byLetter = new Outbox(database)
                        .messages(mailing).stream().collect(Collectors.groupingBy(Message::letterId));
                byLetter.forEach((letter, messages) -> {
                    long changed = messages.stream()
                            .filter(message -> erase(message, mailing, database))
                            .count();
                    if (eraseLetter(
                                    messages,
                                    database,
                                    isOrdinaryWord && !mailing.type().isDaily())
                            || changed > 0) {
                        letters.add(letter);
                    }
                });
                // The rest of the request stays, so that the repeated command without this person sends no further
                // copy.
                String request = Stream.of(mailing.resendRequest().split(","))
                        .filter(id -> inId(id).equals(id))
                        .collect(Collectors.joining(","));
                if (!request.equals(mailing.resendRequest())) {
                    new MailingRepository(database).setResendRequest(mailing, request);
                }
            });
        }
        return letters.size();
    }

    /** A NetID such as {@code will} or {@code 100} is also in letters that have nothing to do with the person. */
    private boolean netIdIsAnOrdinaryWord() {
        return StringUtils.isNumeric(eraser.traces().netid())
                || TemplateFiles.ALL.stream()
                        .map(name -> TemplateFiles.builtIn(name)
                                .replaceAll("(?s)\\{\\{.*?}}|<style.*?</style>|<[^<>]*>", " "))
                        .anyMatch(eraser::hasNetId);
    }

    /** Whether more than a word of its text shows that the letter is about the person. */
    private boolean plainlyHas(Letter letter) {
        return eraser.hasNameOrAddress(letter.text())
                || letter.attachment().stream()
                        .flatMap(file -> Stream.of(file.content().split("[,\\r\\n]")))
                        .anyMatch(eraser::isNetId);
    }

    private boolean isToThem(Message message) {
        return isToThem(message.kind(), message.netid().toString(), message.address())
                || message.copyReader()
                        .filter(reader -> eraser.isNetId(reader.netid().toString()))
                        .isPresent();
    }

    private boolean erase(Message message, Mailing mailing, Database database) {
        String id = inId(message.netid().toString());
        String reason = FIXED_REASONS.contains(message.reason()) ? message.reason() : eraser.inText(message.reason());
        boolean isToThem = isToThem(message);
        if (!isToThem && id.equals(message.netid().toString()) && reason.equals(message.reason())) {
            return false;
        }
        database.sql()
                .sql("UPDATE message SET netid = ?, reason = ? WHERE id = ?")
                .params(id, reason, message.id())
                .update();
        if (isToThem) {
            database.sql()
                    .sql("UPDATE message SET name = '', address = '', reader = '', ran_jobs = FALSE WHERE id = ?")
                    .param(message.id())
                    .update();
            // A statement stays pending. It is then refused for lack of an address, so that the administrator hears of
            // it.
            if (message.state().isOpen() && !(mailing.type().mustArrive() && message.kind() == Message.Kind.REPORT)) {
                new Outbox(database).update(message, Message.State.SKIPPED, FORGOTTEN);
            }
        }
        return true;
    }

    /** The person's own report is deleted, unless someone else still waits for a copy of it. */
    private boolean eraseLetter(List<Message> messages, Database database, boolean needsMoreThanNetId) {
        LetterRepository letters = new LetterRepository(database);
        Message first = messages.get(0);
        Optional<Letter> old = letters.of(first);
        if (old.isEmpty()) {
            return false;
        }
        boolean isTheirs = eraser.isNetId(first.netid().toString());
        if (isTheirs && messages.stream().noneMatch(message -> message.state().isOpen() && !isToThem(message))) {
            letters.delete(first.letterId());
            return true;
        }
        if (needsMoreThanNetId && !isTheirs && first.kind() != Message.Kind.DIGEST && !plainlyHas(old.get())) {
            return false;
        }
        Letter fresh = erased(old.get(), isTheirs);
        if (fresh.equals(old.get())) {
            return false;
        }
        letters.replace(first.letterId(), fresh);
        return true;
    }

    private Letter erased(Letter letter, boolean isTheirs) {
        boolean isAboutThem = isTheirs
                || eraser.hasNetId(letter.text())
                || letter.attachment()
                        .filter(file -> eraser.hasNetId(file.content()))
                        .isPresent();
        return new Letter(
                eraser.inText(letter.subject(), false, isAboutThem),
                eraser.inText(letter.text(), false, isAboutThem),
                eraser.inText(letter.html(), true, isAboutThem),
                letter.attachment()
                        .map(file -> new Letter.Attachment(
                                file.name(),
                                eraser.inText(file.content(), file.mediaType().equals("text/html"), isAboutThem))));
    }

    /** The text of a receipt without the person. */
    public String inReceipt(String text) {
        return Stream.of(text.split("\n", -1))
                .map(line -> line.startsWith("mailing ")
                        ? line
                        : Receipt.parse(line)
                                .map(this::erased)
                                .map(Receipt::text)
                                .orElseGet(() -> eraser.inText(line)))
                .collect(Collectors.joining("\n"));
    }

    private Receipt.Line erased(Receipt.Line line) {
        String id = line.netid().toString();
        return new Receipt.Line(
                line.standing(),
                line.kind(),
                NetId.of(inId(id)),
                isToThem(line.kind(), id, line.address()) ? "" : line.address(),
                line.figures());
    }
}
