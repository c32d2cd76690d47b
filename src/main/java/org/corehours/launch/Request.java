package org.corehours.launch;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.records.text.ExportFormat;
import org.corehours.settings.Address;
import org.corehours.usage.CountingRules;
import org.corehours.usage.MailingType;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;

/**
 * What a command that launches jobs was asked to do.
 *
 * @param today the day by the clock, or {@code --as-of}
 * @param monthly whether the period came from the calendar, and not from {@code --start}
 * @param series holds the lock, if this is one of several tasks
 * @param release this program's version, since only the release that wrote a working file reads it
 */
public record Request(
        MailingType type,
        Mode mode,
        CountingRules rules,
        LocalDate today,
        boolean monthly,
        BasePath basePath,
        Input input,
        Output output,
        Delivery delivery,
        Set<Safeguard> forced,
        Optional<Series> series,
        String release) {

    /** Where the jobs come from. Without files, sacct is called. */
    public record Input(List<String> files, ExportFormat format, boolean refresh, int chunkRecords) {
        public static final int USUAL_CHUNK_RECORDS = 250_000;
    }

    /** What the administrator gets to see. */
    public record Output(Optional<Path> folder, boolean quiet, boolean verbose) {}

    /** Who gets mail, and how. An empty {@code only} means everyone, and {@code to} replaces a reader's own address. */
    public record Delivery(
            Set<NetId> only,
            Optional<Address> redirect,
            Optional<Address> to,
            Set<NetId> resend,
            boolean reissue,
            Optional<String> note,
            boolean changedOnly) {
        public static Delivery toEveryone(Optional<Address> redirect, Set<NetId> resend) {
            return new Delivery(Set.of(), redirect, Optional.empty(), resend, false, Optional.empty(), false);
        }

        public boolean includes(NetId netid) {
            return only.isEmpty() || only.contains(netid);
        }
    }

    /** The same request with the options that only {@code corehours report} has. */
    public Request with(boolean isMonthly, boolean refresh, int chunkRecords) {
        return new Request(
                type,
                mode,
                rules,
                today,
                isMonthly,
                basePath,
                new Input(input.files, input.format, refresh, chunkRecords),
                output,
                delivery,
                forced,
                series,
                release);
    }

    /** The same request, in which no other safeguards than these are overridden. */
    public Request forcingAtMost(Set<Safeguard> allowed) {
        Set<Safeguard> kept = forced.stream().filter(allowed::contains).collect(Collectors.toSet());
        return new Request(type, mode, rules, today, monthly, basePath, input, output, delivery, kept, series, release);
    }

    /** The folders that get the debug scripts and the sbatch templates. */
    public List<Path> scriptFolders() {
        Optional<Path> archive = mode.isDurable() ? Optional.of(basePath.archive()) : Optional.empty();
        return Stream.concat(archive.stream(), output.folder().stream())
                .map(folder -> folder.resolve("scripts"))
                .toList();
    }

    /** The end of the period, or now if the period is not over. */
    public ZonedDateTime countedUpTo(Clock clock) {
        return Collections.min(List.of(clock.instant(), Instant.ofEpochSecond(period().endSecond(rules.zone()))))
                .atZone(rules.zone());
    }

    public Period period() {
        return rules.period();
    }
}
