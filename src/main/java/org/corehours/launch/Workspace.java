package org.corehours.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.corehours.platform.Disk;
import org.corehours.usage.Period;

/** The folder in which a job stages its input. A command that can be restarted keeps it until the job is done. */
public final class Workspace {

    private final String job;
    private final Period period;
    private final boolean durable;
    private final Path folder;

    /** An {@code --archive} has a workspace of its own, so that cron's mailings leave an interrupted one alone. */
    Workspace(Request request) {
        this.job = request.type() + (request.mode() == Mode.ARCHIVE ? "-archive" : "");
        this.period = request.period();
        this.durable = request.mode().isDurable();
        this.folder = durable ? request.basePath().state().resolve("work").resolve(job) : Disk.temporaryFolder();
    }

    /** The name of the Batch job that works here. */
    String jobName() {
        return job + "-report";
    }

    /** Whether the workspace outlives the process. */
    public boolean isDurable() {
        return durable;
    }

    /** A file or folder in the workspace. */
    public Path file(String name) {
        return folder.resolve(name);
    }

    /** The usage table is written here, and copied to its place once it is whole. */
    public Path table() {
        return file("usage.csv");
    }

    /** Drops what a command for another period has left. */
    void begin() {
        if (servesAnotherPeriod()) {
            discard();
        }
        Disk.write(marker(), period.inDigits());
    }

    boolean servesAnotherPeriod() {
        return Disk.contents(marker())
                .filter(text -> !new String(text, UTF_8).equals(period.inDigits()))
                .isPresent();
    }

    void discard() {
        Disk.delete(folder);
    }

    private Path marker() {
        return file("period");
    }
}
