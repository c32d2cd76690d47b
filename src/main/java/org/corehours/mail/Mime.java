package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.InternetHeaders;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimeUtility;
import jakarta.mail.util.StreamProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.corehours.platform.Controls;
import org.corehours.platform.Failure;
import org.corehours.settings.Address;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.eclipse.angus.mail.util.MailStreamProvider;

/** Puts a letter into the form that is sent. */
public final class Mime {
    private static final Address NO_SENDER = Address.of("reports@localhost");
    private static final int LONGEST_NAME = 100;

    /** RFC 5322 forbids writing a zone by name, as Java's RFC 1123 format does for GMT. */
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US);

    static {
        // Without this property, Jakarta Mail searches every jar for this class for each part of each message.
        System.setProperty(StreamProvider.class.getName(), MailStreamProvider.class.getName());
    }

    private final Session session = Session.getInstance(new Properties());
    private final MailSettings settings;
    private final MailingType type;
    private final Clock clock;

    public Mime(MailSettings settings, MailingType type, Clock clock) {
        this.settings = settings;
        this.type = type;
        this.clock = clock;
    }

    static String newId(MailSettings settings) {
        return "<" + UUID.randomUUID() + "@" + settings.from().orElse(NO_SENDER).domain() + ">";
    }

    /** Returns the letter as an .eml file. The file needs neither a sender nor a recipient's address. */
    public byte[] asFile(Letter letter, Optional<Address> to, NetId netid) {
        var file = UnsynchronizedByteArrayOutputStream.builder().get();
        try {
            compose(letter, to, netid, newId(settings)).writeTo(file);
        } catch (MessagingException | IOException e) {
            throw Failure.failed("cannot compose the message for " + netid, e);
        }
        return file.toByteArray();
    }

    MimeMessage compose(Letter letter, Optional<Address> to, NetId netid, String messageId) {
        try {
            MimeMessage message = new MimeMessage(session) {
                @Override
                protected void updateMessageID() throws MessagingException {
                    setHeader("Message-ID", messageId);
                }
            };
            message.setFrom(internet(settings.from().orElse(NO_SENDER)));
            if (to.isPresent()) {
                message.setRecipient(MimeMessage.RecipientType.TO, internet(to.get()));
            }
            if (settings.replyTo().isPresent()) {
                message.setReplyTo(
                        new InternetAddress[] {internet(settings.replyTo().get())});
            }
            message.setSubject(plain(letter.subject()), "UTF-8");
            message.setHeader("Date", DATE.format(ZonedDateTime.now(clock)));
            message.setHeader("Auto-Submitted", "auto-generated");
            if (!type.mustArrive()) {
                message.setHeader(
                        "List-Unsubscribe",
                        "<mailto:"
                                + inUrl(settings.unsubscribe().orElse(NO_SENDER).mailbox())
                                        .replace("%40", "@") + "?subject="
                                + inUrl(("unsubscribe " + type + " " + netid).strip()) + ">");
            }
            message.setContent(body(letter));
            message.saveChanges();
            return message;
        } catch (MessagingException | IOException e) {
            throw Failure.failed("cannot compose the message for " + netid, e);
        }
    }

    private static MimeMultipart body(Letter letter) throws MessagingException {
        MimeMultipart views = new MimeMultipart(
                "alternative",
                part(letter.text(), "text/plain", "quoted-printable"),
                part(letter.html(), "text/html", "quoted-printable"));
        if (letter.attachment().isEmpty()) {
            return views;
        }
        MimeBodyPart report = new MimeBodyPart();
        report.setContent(views);
        Letter.Attachment attachment = letter.attachment().get();
        MimeBodyPart file = part(attachment.content(), attachment.mediaType(), "base64");
        file.setFileName(plain(attachment.name()));
        return new MimeMultipart("mixed", report, file);
    }

    private static MimeBodyPart part(String text, String mediaType, String encoding) throws MessagingException {
        // The encoders write byte by byte, which is slow on the locking streams of a file or socket.
        var encoded = UnsynchronizedByteArrayOutputStream.builder().get();
        try (OutputStream out = MimeUtility.encode(encoded, encoding)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        InternetHeaders headers = new InternetHeaders();
        headers.setHeader("Content-Type", mediaType + "; charset=UTF-8");
        headers.setHeader("Content-Transfer-Encoding", encoding);
        return new MimeBodyPart(headers, encoded.toByteArray());
    }

    private static InternetAddress internet(Address address) throws IOException {
        String name = plain(address.name());
        return new InternetAddress(
                address.mailbox(), name.isEmpty() || name.length() > LONGEST_NAME ? null : name, "UTF-8");
    }

    /** Puts the text on one line, and breaks up anything that a mail program would decode as an encoded word. */
    private static String plain(String text) {
        return Controls.forHeader(text).replace("=?", "= ?").strip();
    }

    private static String inUrl(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
