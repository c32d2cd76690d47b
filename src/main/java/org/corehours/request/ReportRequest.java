package org.corehours.request;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.sacct.text.ExportFormat;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Address;
import org.corehours.usage.CountingRules;
import org.corehours.usage.NetId;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;

/**
 * What {@code corehours report} was asked to do.
 *
 * @param today the day by the clock, or {@code --as-of}
 * @param monthly whether the period came from the calendar, and not from {@code --start}
 * @param release this program's version, since only the release that wrote a working file reads it
 */
public record ReportRequest(
        ReportType type,
        Mode mode,
        CountingRules rules,
        LocalDate today,
        boolean monthly,
        BasePath basePath,
        Input input,
        Output output,
        Delivery delivery,
        Set<Safeguard> forced,
        String release) {

    /** Where the jobs come from. Without files, sacct is called. */
    public record Input(List<String> files, ExportFormat format, boolean refresh, int chunkRecords) {}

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
        public static Delivery toEveryone(Optional<Address> redirect) {
            return new Delivery(Set.of(), redirect, Optional.empty(), Set.of(), false, Optional.empty(), false);
        }

        public boolean includes(NetId netid) {
            return only.isEmpty() || only.contains(netid);
        }
    }

    /** The folders that get the debug scripts and the sbatch templates. */
    public List<Path> scriptFolders() {
        Optional<Path> archive = Optional.of(basePath.archive().folder()).filter(folder -> mode.isDurable());
        return Stream.concat(archive.stream(), output.folder().stream())
                .map(folder -> folder.resolve("scripts"))
                .toList();
    }

    /** The safeguards that can refuse this command. The others only warn. */
    public Set<Safeguard> enforced() {
        return (type == ReportType.BILL && mode.isDurable() ? Mode.EMAIL : mode).enforced();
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
