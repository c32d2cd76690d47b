package org.corehours.sacct.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;
import org.corehours.host.Failure;

/** The export that corehours takes for itself, which is also the one to recommend. */
public final class LiveExport {
    /** No text that users control, since nothing is escaped. AdminComment goes last, and may hold the delimiter. */
    public static final String FIELDS =
            "JobID,JobIDRaw,User,Cluster,Account,Partition,State,ElapsedRaw,TimelimitRaw,NNodes,NCPUS,AllocTRES,"
                    + "Submit,Eligible,Start,End,Suspended,NTasks,TotalCPU,MaxRSS,TRESUsageInTot,AdminComment";

    private LiveExport() {}

    /** Refuses an export, with the command that would give a good one. */
    public static Failure refusal(String cause) {
        return Failure.badInput(cause
                + ".\nThis command gives an export that works:\n  SLURM_TIME_FORMAT=%s sacct -a -L -D -P --noconvert -S FIRST_DAY -E DAY_AFTER_LAST -o "
                + FIELDS);
    }

    /** Refuses what one of Slurm's job completion plugins wrote. */
    public static Failure jobcompRefusal(String file) {
        return refusal(
                file
                        + ": this is a job completion (jobcomp) log, which has no steps and no running jobs; export the same days with sacct");
    }

    /** The first line of a file that is no export, such as the notice of a login; empty for an export. */
    public static Optional<String> textInsteadOfExport(Path file, ZoneId zone) throws IOException {
        try (BufferedReader in = ExportText.open(file)) {
            Lines lines = new Lines(in);
            Lines.Line first = lines.peek(0);
            try {
                new LayoutDetector(ExportFormat.plain(zone)).detect(lines, "sacct");
                return Optional.empty();
            } catch (Failure e) {
                return Optional.of(Lines.quoted(first == null ? "" : first.text()));
            }
        }
    }
}
