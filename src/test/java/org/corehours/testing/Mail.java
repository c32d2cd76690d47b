package org.corehours.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeUtility;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A message as the {@link SmtpServer} got it, for one recipient of the envelope. */
public record Mail(String recipient, String raw, boolean encrypted, String login) {
    private static final Session SESSION = Session.getInstance(new Properties());

    public String netid() {
        return recipient.substring(0, recipient.indexOf('@'));
    }

    public MimeMessage parsed() throws MessagingException {
        return new MimeMessage(SESSION, new ByteArrayInputStream(raw.getBytes(ISO_8859_1)));
    }

    /** Unfolded and decoded. */
    public String header(String name) {
        try {
            return MimeUtility.decodeText(MimeUtility.unfold(parsed().getHeader(name, ", ")));
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public String subject() {
        return header("Subject");
    }

    /** The text part, with its line breaks and alignment taken out. */
    public String prose() {
        return part("text/plain").replaceAll("\\s+", " ");
    }

    public String part(String mediaType) {
        try {
            for (Part part : parts(parsed())) {
                if (part.isMimeType(mediaType)) {
                    return new String(part.getInputStream().readAllBytes(), UTF_8);
                }
            }
            throw new AssertionError("no " + mediaType + " part");
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The media type of the message and of each part in it, depth first. */
    public List<String> structure() throws MessagingException, IOException {
        List<String> types = new ArrayList<>();
        for (Part part : parts(parsed())) {
            types.add(part.getContentType().replaceAll("(?s);\\s*(boundary|name)=.*", ""));
        }
        return types;
    }

    private static List<Part> parts(Part part) throws MessagingException, IOException {
        List<Part> all = new ArrayList<>(List.of(part));
        if (part.getContent() instanceof Multipart children) {
            for (int i = 0; i < children.getCount(); i++) {
                all.addAll(parts(children.getBodyPart(i)));
            }
        }
        return all;
    }
}
