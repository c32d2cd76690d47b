package org.corehours.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.corehours.disk.Disk;
import org.corehours.request.Mode;
import org.corehours.request.ReportRequest;
import org.corehours.usage.Period;

/** What an unfinished job keeps for its restart: its slices, tables and checkpoints, in one folder. */
public final class Workspace {
    /** Raise this number whenever the content of a checkpoint, or the way in which runs are counted, changes. */
    static final int CHECKPOINT_FORMAT = 11;

    private final String job;
    private final Period period;
    private final boolean durable;
    private final Path folder;

    /** An {@code --archive} has a workspace of its own, so that cron's mailings leave an interrupted one alone. */
    Workspace(ReportRequest request) {
        this.job = request.type() + (request.mode() == Mode.ARCHIVE ? "-archive" : "");
        this.period = request.period();
        this.durable = request.mode().isDurable();
        this.folder = durable ? request.basePath().state().resolve("work").resolve(job) : Disk.temporaryFolder();
    }

    /** The name of the Batch job that works here. */
    public String jobName() {
        return job + "-report";
    }

    /** The folder into which each process copies its piped input. */
    Path spool() {
        return folder.resolve("spool");
    }

    /** Whether the workspace outlives the process. */
    boolean isDurable() {
        return durable;
    }

    /** The folder for sacct's slices. Files that a killed process left half written are removed from it. */
    Path slices() {
        Path slices = folder.resolve("slices");
        Disk.sweep(slices);
        return slices;
    }

    /** The usage table is written here, and copied to its place once it is whole. */
    public Path table() {
        return folder.resolve("usage.csv");
    }

    public Path rejected() {
        return folder.resolve("rejected.txt");
    }

    /** A dry run cannot be restarted, so its checkpoints stay in memory. */
    public <T extends Serializable> Checkpoint<T> checkpoint(String name, Class<T> type) {
        return new Checkpoint<>(Optional.of(checkpoints().resolve(name)).filter(any -> durable), name, type);
    }

    private Path checkpoints() {
        return folder.resolve("checkpoints");
    }

    public void dropCheckpoints() {
        Disk.delete(checkpoints());
    }

    /** Forgets the progress of an earlier process, and keeps this one's spool. */
    void startAfresh() {
        Disk.delete(marker());
        dropCheckpoints();
        Disk.delete(slices());
        Disk.write(marker(), period.inDigits());
    }

    /** Whether the workspace still holds what the completed steps of an earlier process left in it. */
    boolean holdsProgress() {
        return Files.exists(marker()) && !servesAnotherPeriod();
    }

    boolean servesAnotherPeriod() {
        return Disk.contents(marker())
                .filter(text -> !new String(text, UTF_8).equals(period.inDigits()))
                .isPresent();
    }

    /** The marker goes first, so that a process which is killed here leaves nothing that looks like progress. */
    void discard() {
        Disk.delete(marker());
        if (durable) {
            dropCheckpoints();
        }
        Disk.delete(folder);
    }

    private Path marker() {
        return folder.resolve("period");
    }
}
