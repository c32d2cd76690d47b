package org.corehours.ledger.ingest;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.records.BlockReader;
import org.corehours.records.ReadStatistics;
import org.corehours.records.store.Bytes;
import org.corehours.records.text.Rejection;

/** Appends chunks of parsed runs to a {@link Spool}. The file's length after a chunk is a point from which a restart can go on. */
final class SpoolWriter implements AutoCloseable {

    private final Path file;
    private final FileChannel channel;
    private final OutputStream out;

    /** Drops whatever the file holds after its first {@code length} bytes. */
    SpoolWriter(Path file, long length) {
        this.file = file;
        try {
            Disk.folder(requireNonNull(file.getParent()));
            this.channel = FileChannel.open(
                    file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), Disk.OWNER_ONLY);
            channel.truncate(length).position(length);
            this.out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void append(List<? extends StagedBlock> blocks) {
        SortedMap<LocalDate, List<StagedBlock.Part>> days = new TreeMap<>();
        ReadStatistics counts = new ReadStatistics();
        Bytes.Sink rejections = new Bytes.Sink();
        for (StagedBlock block : blocks) {
            block.days()
                    .forEach((day, part) -> days.computeIfAbsent(day, absent -> new ArrayList<>())
                            .add(part));
            counts.add(block.statistics());
            for (Rejection rejection : block.rejections()) {
                rejections.text(rejection.toString().replace('\n', ' ').replace('\r', ' '));
                rejections.whole(rejection.from());
                rejections.whole(rejection.until());
            }
        }
        days.forEach((day, parts) -> {
            StagedDay size = new StagedDay();
            parts.forEach(part -> size.add(part.size.runs, part.size.reach, part.size.lastEnd));
            write(
                    (int) day.toEpochDay(),
                    size,
                    parts.stream().map(part -> part.runs).toList());
        });
        if (rejections.size() > 0) {
            write(Segment.REJECTIONS, new StagedDay(), List.of(rejections));
        }
        write(Segment.COUNTS, counts);
    }

    /** Is called after the last chunk. */
    void finish(BlockReader input) {
        write(Segment.CLOSING_COUNTS, input.closingStatistics());
    }

    private void write(int kind, ReadStatistics counts) {
        Bytes.Sink bytes = new Bytes.Sink();
        counts.writeTo(bytes);
        write(kind, new StagedDay(), List.of(bytes));
        try {
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void write(int kind, StagedDay size, List<Bytes.Sink> pieces) {
        try {
            int length = pieces.stream().mapToInt(Bytes.Sink::size).sum();
            out.write(new Segment(kind, length, size.runs, size.reach, size.lastEnd)
                    .header()
                    .array());
            for (Bytes.Sink piece : pieces) {
                piece.writeTo(out);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Waits until the disk has all that was appended, and returns the file's length. */
    long sync() {
        try {
            channel.force(false);
            return channel.position();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Failure failure(IOException cause) {
        return Failure.failed("cannot write " + file, cause);
    }
}
