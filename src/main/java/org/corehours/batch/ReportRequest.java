package org.corehours.batch;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.corehours.sacct.ExportFormat;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Address;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Rules;

/**
 * What {@code corehours report} was asked to do. The sets of NetIDs ignore letter case.
 *
 * @param today or {@code --as-of}
 * @param monthly whether the period came from the calendar, and not from {@code --start}
 * @param inputs none to call sacct
 * @param release this program's version, since only the release that wrote a checkpoint reads it
 */
public record ReportRequest(
        ReportType type,
        Mode mode,
        Rules rules,
        LocalDate today,
        boolean monthly,
        Path basePath,
        List<String> inputs,
        ExportFormat format,
        Optional<Path> out,
        SortedSet<String> only,
        Optional<Address> redirect,
        Set<Safeguard> forced,
        SortedSet<String> resend,
        boolean reissue,
        boolean refresh,
        boolean quiet,
        int chunkRecords,
        String release) {

    /** What the run leaves behind. */
    public enum Mode {
        DRY_RUN,
        REHEARSAL,
        ARCHIVE,
        EMAIL;

        /** Whether it takes the lock, keeps its job on disk and writes the archive. */
        boolean isDurable() {
            return this == ARCHIVE || this == EMAIL;
        }

        boolean sends() {
            return this == REHEARSAL || this == EMAIL;
        }
    }

    Period period() {
        return rules.period();
    }

    Path state() {
        return basePath.resolve("state");
    }

    boolean includes(String netid) {
        return only.isEmpty() || only.contains(netid);
    }
}
