package org.corehours.reports.monthly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.corehours.ledger.UsageCsv;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.usage.UsageRow;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamException;
import org.springframework.batch.infrastructure.item.file.FlatFileItemWriter;
import org.springframework.core.io.FileSystemResource;

/** Writes the usage table into the workspace. It is copied from there, so that nobody sees half of it. */
final class UsageCsvWriter extends FlatFileItemWriter<UsageRow> {
    private final Path file;

    UsageCsvWriter(Path file) {
        super(new FileSystemResource(file), UsageCsv::line);
        this.file = file;
        setEncoding(UTF_8.name());
        setHeaderCallback(out -> out.write(UsageCsv.HEADER));
        // The lines bring their own ends.
        setLineSeparator("");
        // A restart writes the whole table again.
        setSaveState(false);
        setTransactional(false);
    }

    @Override
    public void open(ExecutionContext context) {
        try {
            Disk.folder(requireNonNull(file.getParent()));
            super.open(context);
        } catch (ItemStreamException e) {
            throw Failure.failed("cannot write " + file, e);
        }
    }

    @Override
    public void write(Chunk<? extends UsageRow> rows) {
        try {
            super.write(rows);
        } catch (Exception e) {
            throw Failure.failed("cannot write " + file, e);
        }
    }
}
