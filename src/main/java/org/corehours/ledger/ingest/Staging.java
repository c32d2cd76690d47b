package org.corehours.ledger.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.corehours.launch.CountsListener;
import org.corehours.launch.Invocation;
import org.corehours.launch.Request;
import org.corehours.launch.Workspace;
import org.corehours.platform.Console;
import org.corehours.platform.Disk;
import org.corehours.platform.StopSignal;
import org.corehours.records.BlockReader;
import org.corehours.records.Export;
import org.corehours.records.RecordBlock;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;

/**
 * Reads an export in blocks, and writes their parsed runs to a spool. The spool's length after each chunk is in Batch's
 * execution context, so a restart on the same input goes on from there.
 */
final class Staging implements ItemStreamReader<RecordBlock>, StepExecutionListener {

    private static final int MOST_RECORDS_IN_BLOCK = 1000;

    private final String name;
    private final Supplier<Export> export;
    private final Request request;
    private final ImportPlan plan;
    private final Workspace workspace;
    private final StopSignal stop;
    private final Console console;

    private ExecutionContext ofJob = new ExecutionContext();
    private @Nullable Open open;
    private @Nullable Path spool;
    private long records;
    private boolean isExhausted;

    /** What the step holds while it runs. The key is that of the spool's length in an execution context. */
    private record Open(String key, BlockReader input, SpoolWriter output) {}

    Staging(String name, Supplier<Export> export, Invocation command, ImportPlan plan, Workspace workspace) {
        this.name = name;
        this.export = export;
        this.request = command.request();
        this.plan = plan;
        this.workspace = workspace;
        this.stop = command.host().stop();
        this.console = command.console();
    }

    /** A chunk has at most {@code --chunk-records} records, and fewer if its runs would take too much memory. */
    int blocksInChunk() {
        return Math.max(
                1, Math.min(Spool.MOST_BLOCKS_IN_CHUNK, request.input().chunkRecords() / MOST_RECORDS_IN_BLOCK));
    }

    @Override
    public void beforeStep(StepExecution step) {
        ofJob = step.getJobExecution().getExecutionContext();
    }

    /** Batch gives a step that failed its own context back. The length after a step that was completed is in the job's. */
    @Override
    public void open(ExecutionContext context) {
        String key = name + "-" + identity();
        Path file = workspace.file(name).resolve(key);
        Disk.list(workspace.file(name)).stream()
                .filter(other -> !other.equals(file))
                .forEach(Disk::delete);
        long saved = context.getLong(key, ofJob.getLong(key, 0));
        SpoolWriter output = new SpoolWriter(file, saved <= file.toFile().length() ? saved : 0);
        long done = Spool.open(file).statistics().read();
        if (done > 0) {
            console.note("Resuming after record " + done + ".");
        }
        spool = file;
        open = new Open(key, new BlockReader(export.get(), done, stop), output);
    }

    /** Changes with everything that the spool's bytes depend on. For a command that can be restarted, it costs a pass over the input. */
    private String identity() {
        List<Object> parts = List.of(
                request.release(),
                plan.rules(),
                plan.listed().stretches(),
                request.input().format(),
                workspace.isDurable() ? export.get().checksum() : "");
        return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
    }

    @Override
    public @Nullable RecordBlock read() {
        RecordBlock block = requireNonNull(open)
                .input
                .next(Math.min(MOST_RECORDS_IN_BLOCK, request.input().chunkRecords()));
        isExhausted = block == null;
        return block;
    }

    void write(Chunk<? extends StagedBlock> blocks) {
        requireNonNull(open).output.append(blocks.getItems());
        records += blocks.getItems().stream()
                .mapToLong(block -> block.statistics().read())
                .sum();
    }

    /** Batch calls this in the transaction of each chunk. */
    @Override
    public void update(ExecutionContext context) {
        context.putLong(CountsListener.RECORDS, records);
        Open now = requireNonNull(open);
        if (isExhausted) {
            now.output.finish(now.input);
        }
        if (workspace.isDurable()) {
            context.putLong(now.key, now.output.sync());
        }
    }

    @Override
    public @Nullable ExitStatus afterStep(StepExecution step) {
        if (open != null && step.getStatus() == BatchStatus.COMPLETED) {
            ofJob.putLong(open.key, step.getExecutionContext().getLong(open.key, 0));
        }
        return null;
    }

    @Override
    public void close() {
        if (open != null) {
            open.input.close();
            open.output.close();
        }
    }

    /** How many records there are to read. That is known in advance only if there is no file. */
    long total() {
        return export.get().files().isEmpty() ? 0 : Console.UNKNOWN_TOTAL;
    }

    /** The runs that the step has staged. */
    Spool spool() {
        return Spool.open(requireNonNull(spool));
    }
}
