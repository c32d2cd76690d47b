package org.corehours.cli;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Mailings;
import org.corehours.mail.Message;
import org.corehours.mail.Outbox;
import org.corehours.state.Database;
import org.corehours.state.RunLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/** {@code corehours status}. It reads a copy of the state, so it changes nothing and keeps no run waiting. */
@Command(
        sortOptions = false,
        header = "Lists the mailings, and each recipient who needs attention.",
        footerHeading = "%nExamples:%n",
        footer = {"  corehours status --basepath /srv/corehours", "  corehours status --json"})
final class StatusCommand implements Runnable {
    private final Host host;

    @Mixin
    private SiteOptions site = new SiteOptions();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    StatusCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        Path state = site.state();
        Optional<Path> snapshot = Optional.empty();
        if (Files.isDirectory(state)) {
            Optional<RunLock> free = RunLock.ifFree(state);
            if (free.isEmpty()) {
                print(Optional.of(RunLock.holder(state)), List.of());
                return;
            }
            RunLock lock = free.get();
            try (lock) {
                snapshot = Optional.of(state).filter(Database::existsIn).map(Database::snapshot);
            }
        }
        print(
                Optional.empty(),
                snapshot.map(copy -> Database.inspect(copy, StatusCommand::read))
                        .orElse(List.of()));
    }

    private static List<MailingStatus> read(Database database) {
        Outbox outbox = new Outbox(database);
        outbox.recover();
        return new Mailings(database)
                .all().stream()
                        .map(mailing -> MailingStatus.of(mailing, outbox))
                        .toList();
    }

    private void print(Optional<String> holder, List<MailingStatus> statuses) {
        PrintStream out = host.out();
        if (json) {
            Map<String, Object> all = new LinkedHashMap<>();
            all.put("running", holder.isPresent());
            holder.ifPresent(who -> all.put("holder", who));
            all.put("mailings", statuses.stream().map(StatusCommand::asJson).toList());
            out.println(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(all));
        } else if (statuses.isEmpty()) {
            out.println(holder.map(who -> "A run is going (" + who + "). Ask again when it has stopped running.")
                    .orElse("No mailings yet in "
                            + site.basePath().toAbsolutePath().normalize()));
        } else {
            statuses.forEach(status -> print(status, out));
        }
    }

    private static void print(MailingStatus status, PrintStream out) {
        Mailing mailing = status.mailing();
        out.printf(
                "%-8s  %s to %s  revision %s  %s: %s%n",
                mailing.type(),
                mailing.period().first(),
                mailing.period().last(),
                mailing.revision(),
                status.state(),
                status.counts());
        troubled(status)
                .forEach(message -> out.println(Console.harmless(
                        "    " + message.state() + ": " + message.description() + ": " + message.reason())));
    }

    private static Map<String, Object> asJson(MailingStatus status) {
        Mailing mailing = status.mailing();
        Map<String, Integer> counts = new LinkedHashMap<>();
        Stream.of(Message.State.values())
                .forEach(state ->
                        counts.put(state.toString(), status.reports(state).size()));
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("type", mailing.type().toString());
        fields.put("start", mailing.period().first().toString());
        fields.put("end", mailing.period().last().toString());
        fields.put("revision", mailing.revision());
        fields.put("state", status.state());
        fields.put("counts", counts);
        fields.put(
                "attention",
                troubled(status)
                        .map(message -> new TreeMap<>(Map.of(
                                "netid",
                                message.netid(),
                                "address",
                                message.address(),
                                "kind",
                                message.kind().name().toLowerCase(Locale.ROOT),
                                "state",
                                message.state().toString(),
                                "reason",
                                message.reason())))
                        .toList());
        return fields;
    }

    private static Stream<Message> troubled(MailingStatus status) {
        return Stream.concat(
                status.needingAttention().stream(),
                status.all(Message.State.PENDING).stream().filter(message -> message.attempts() > 0));
    }
}
