package org.corehours.records.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Failure;

/** Describes the export that corehours takes from sacct itself. Error messages recommend the same export. */
public final class LiveExport {
    /**
     * These fields hold no text that users control, because sacct escapes nothing. AdminComment comes last, since it
     * may hold the delimiter.
     */
    public static final String FIELDS =
            "JobID,JobIDRaw,User,Cluster,Account,Partition,State,ElapsedRaw,TimelimitRaw,NNodes,NCPUS,AllocTRES,"
                    + "Submit,Eligible,Start,End,Suspended,NTasks,TotalCPU,MaxRSS,TRESUsageInTot,QOS,NodeList,AdminComment";

    private LiveExport() {}

    /** Returns the usual fields, with some more before the last. */
    public static List<String> fieldsWith(List<String> more) {
        List<String> fields = new ArrayList<>(List.of(FIELDS.split(",", -1)));
        fields.addAll(fields.size() - 1, more);
        return fields;
    }

    /** Refuses an export, with the command that would give a good one. */
    public static Failure refusal(String cause) {
        return Failure.badInput(cause
                + ".\nThis command gives an export that works:\n  SLURM_TIME_FORMAT=%s sacct -a -L -D -P --noconvert -S FIRST_DAY -E DAY_AFTER_LAST -o "
                + FIELDS);
    }

    /** Refuses a log that one of Slurm's job completion plugins wrote. */
    public static Failure jobcompRefusal(String file) {
        return refusal(
                file
                        + ": this is a job completion (jobcomp) log, which has no steps and no running jobs; export the same days with sacct");
    }

    /**
     * If the file is not an export, returns its first line, which may be a login notice. For an export, the result is
     * empty.
     */
    public static Optional<String> textInsteadOfExport(Path file, ZoneId zone) throws IOException {
        try (InputStream in = ExportText.open(file)) {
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
