package org.corehours.mail;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.settings.Address;
import org.corehours.settings.Endpoints;
import org.corehours.settings.Login;
import org.corehours.settings.Section;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;

/** The settings for mail, such as the sender, the server and the people who have unsubscribed. */
public record MailSettings(
        Server server,
        Optional<Address> from,
        Optional<Address> replyTo,
        Optional<Address> unsubscribe,
        String subject,
        Optional<Path> templates,
        List<Address> admins,
        List<Address> directors,
        double adminCopies,
        int perMinute,
        int keepDays,
        Set<NetId> unsubscribedSponsors,
        Set<NetId> unsubscribedUsers,
        Map<NetId, List<Copy>> copies) {
    /** A person who gets a copy of a sponsor's report. Exactly one of the NetID and the address is set. */
    public record Copy(Optional<NetId> netid, Optional<Address> address) {
        public NetId id() {
            return netid.orElseGet(() -> NetId.of(address.orElseThrow().mailbox()));
        }

        static Copy of(String text, Section section) {
            if (text.contains("@")) {
                return new Copy(Optional.empty(), Optional.of(Address.of(text)));
            }
            if (!text.matches("[^\\s,;]+")) {
                throw new IllegalArgumentException();
            }
            return new Copy(Optional.of(section.person(text)), Optional.empty());
        }
    }

    private static final String ADDRESS = "a mail address such as reports@example.edu";

    /** How the connection is protected. */
    enum Tls {
        NONE,
        STARTTLS,
        SMTPS
    }

    /**
     * The SMTP server.
     *
     * @param tls is empty if STARTTLS is used wherever it works, with any certificate. It is never empty with a login.
     * @param login with {@code oauth}, its password is the client's secret, which is sent only to the token server
     * @param helo the name that the site has set for the greeting
     * @param senderDomain the domain of {@code mail.from}
     */
    public record Server(
            String host,
            int port,
            Optional<Tls> tls,
            Optional<Path> caFile,
            Optional<Login> login,
            Optional<OAuthSettings> oauth,
            Duration timeout,
            Optional<String> helo,
            Optional<String> senderDomain) {
        static Server read(Section section, Optional<Address> from) {
            String host = section.text("host").orElse("localhost");
            Section oauth = section.section("oauth");
            Optional<Login> login = OAuthSettings.login(section, oauth);
            Optional<Tls> tls = section.choice("tls", Tls.class).or(() -> login.map(any -> Tls.STARTTLS));
            if (!oauth.isEmpty() && tls.equals(Optional.of(Tls.NONE)) && !Endpoints.isLoopback(host)) {
                oauth.problem("needs mail.tls to be starttls or smtps, except on loopback");
            }
            return new Server(
                    host,
                    section.whole("port", 1, 65_535, tls.equals(Optional.of(Tls.SMTPS)) ? 465 : 25),
                    tls,
                    section.file("ca-file"),
                    login,
                    OAuthSettings.read(oauth),
                    section.duration("timeout", Duration.ofSeconds(60)),
                    section.value("helo", "a host name such as login1.example.edu", Address::checkedDomain),
                    from.map(Address::domain));
        }

        boolean uses(Tls kind) {
            return tls.equals(Optional.of(kind));
        }
    }

    public static MailSettings read(Section section) {
        Optional<Address> from = section.value("from", ADDRESS, Address::of);
        Server server = Server.read(section, from);
        Optional<Address> replyTo = section.value("reply-to", ADDRESS, Address::of);
        return new MailSettings(
                server,
                from,
                replyTo,
                section.value("unsubscribe", ADDRESS, Address::of)
                        .or(() -> replyTo)
                        .or(() -> from),
                section.text("subject").orElse("Slurm Accounting Report ({{period}})"),
                section.file("templates"),
                section.values("admins", ADDRESS, Address::of).stream()
                        .distinct()
                        .toList(),
                section.values("directors", ADDRESS, Address::of).stream()
                        .distinct()
                        .toList(),
                section.share("admin-copies", 0.025),
                section.whole("per-minute", 0, Integer.MAX_VALUE, 0),
                section.whole("keep-days", 0, Integer.MAX_VALUE, 90),
                netids(section, "unsubscribed-sponsors"),
                netids(section, "unsubscribed-users"),
                copies(section));
    }

    private static Map<NetId, List<Copy>> copies(Section section) {
        Map<NetId, List<Copy>> copies = new LinkedHashMap<>();
        section.listMap("copies", "one NetID or mail address", text -> Copy.of(text, section))
                .forEach((sponsor, own) -> copies.put(NetId.of(sponsor), own));
        return copies;
    }

    /**
     * Also accepts {@code ada, grace} without brackets, so that a small mistake does not cause mail to someone who has
     * unsubscribed.
     */
    private static Set<NetId> netids(Section section, String key) {
        return section.texts(key).stream()
                .flatMap(Pattern.compile("[,\\s]+")::splitAsStream)
                .filter(entry -> !entry.isEmpty())
                .map(NetId::of)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** A rehearsal sends no copies, because they would only put the same report in one inbox twice. */
    MailSettings forRehearsal() {
        return withoutCopies(admins.stream().limit(1).toList(), true);
    }

    /**
     * Returns the settings for reports that are sent by hand. If the mail goes {@code elsewhere} than to its usual
     * recipient, unsubscribing does not apply.
     */
    MailSettings forOneOff(boolean elsewhere) {
        return withoutCopies(List.of(), !elsewhere);
    }

    /** The centre's report goes to the directors alone. */
    public MailSettings forDirectors() {
        return withoutCopies(List.of(), false);
    }

    /** The administrators get a digest, and no copies of other people's mail. */
    public MailSettings withoutSamples() {
        return withoutCopies(admins, true);
    }

    private MailSettings withoutCopies(List<Address> someAdmins, boolean heedsUnsubscribing) {
        return new MailSettings(
                server,
                from,
                replyTo,
                unsubscribe,
                subject,
                templates,
                someAdmins,
                directors,
                0,
                perMinute,
                keepDays,
                heedsUnsubscribing ? unsubscribedSponsors : Set.of(),
                heedsUnsubscribing ? unsubscribedUsers : Set.of(),
                Map.of());
    }

    /** The address to which a reader may write. It is empty if there is none. */
    public String contact() {
        return replyTo.or(() -> from).map(Address::mailbox).orElse("");
    }

    /** Fails if there is no sender, or if the login's secret or the ca-file cannot be read. */
    public void requireReadyToSend(Map<String, String> environment) {
        if (from.isEmpty()) {
            throw Failure.badInput("--email needs mail.from in site.yml: the address that the reports come from");
        }
        new Smtp(server, environment).close();
    }

    public void requireDirectors() {
        if (directors.isEmpty()) {
            throw Failure.badInput(
                    "--email needs mail.directors in site.yml: the addresses that the centre's report goes to");
        }
    }

    /** Returns the NetIDs and addresses that have unsubscribed. Letter case is ignored in both. */
    public Set<NetId> unsubscribedFrom(MailingType type) {
        return switch (type) {
            case SPONSORS -> unsubscribedSponsors;
            case USERS -> unsubscribedUsers;
            // An alert heeds the list that belongs to its reader's role when the alert is made.
            case CENTRE, BILL, WATCH -> Set.of();
        };
    }

    public boolean hasUnsubscribed(MailingType type, NetId netid, String address) {
        return Stream.of(netid, NetId.of(address)).anyMatch(unsubscribedFrom(type)::contains);
    }

    public boolean listsCopy(NetId sponsor, NetId reader) {
        return copies.getOrDefault(sponsor, List.of()).stream().map(Copy::id).anyMatch(reader::equals);
    }
}
