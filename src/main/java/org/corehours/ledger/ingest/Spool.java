package org.corehours.ledger.ingest;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.corehours.platform.Failure;
import org.corehours.platform.StopSignal;
import org.corehours.records.BlockParser;
import org.corehours.records.BlockReader;
import org.corehours.records.Export;
import org.corehours.records.JobRecord;
import org.corehours.records.ReadStatistics;
import org.corehours.records.store.Bytes;
import org.corehours.records.store.RunCells;

/**
 * The parsed runs of an input, in a working file. They are read back a day at a time, so that the copies of a run meet in
 * memory whatever the size of the input.
 */
public final class Spool {

    /** A chunk's runs wait in memory until it is written. */
    static final int MOST_BLOCKS_IN_CHUNK = 200;

    private record Piece(long offset, int length) {}

    private final Path file;
    private final SortedMap<LocalDate, StagedDay> days = new TreeMap<>();
    private final Map<Integer, List<Piece>> pieces = new HashMap<>();

    private Spool(Path file) {
        this.file = file;
    }

    public static Spool empty() {
        return new Spool(Path.of(""));
    }

    /** Finds the pieces of a file that a {@link SpoolWriter} has written. */
    static Spool open(Path file) {
        Spool spool = new Spool(file);
        try (FileChannel channel = FileChannel.open(file)) {
            for (long offset = 0; offset < channel.size(); ) {
                ByteBuffer header = ByteBuffer.allocate(Segment.HEADER_BYTES);
                IOUtils.readFully(channel.position(offset), header);
                Segment segment = Segment.of(header.flip());
                spool.add(segment, offset + Segment.HEADER_BYTES);
                offset += Segment.HEADER_BYTES + (long) segment.length();
            }
        } catch (IOException e) {
            throw Failure.failed("cannot read " + file, e);
        }
        return spool;
    }

    private void add(Segment segment, long offset) {
        pieces.computeIfAbsent(segment.kind(), absent -> new ArrayList<>()).add(new Piece(offset, segment.length()));
        if (segment.kind() >= 0) {
            days.computeIfAbsent(LocalDate.ofEpochDay(segment.kind()), absent -> new StagedDay())
                    .add(segment.runs(), segment.reach(), segment.lastEnd());
        }
    }

    SortedMap<LocalDate, StagedDay> days() {
        return days;
    }

    /** The records of the runs that started on a day, in the order of the input. Several threads may call this at once. */
    List<JobRecord> read(LocalDate day) {
        List<JobRecord> jobs = new ArrayList<>();
        if (days.containsKey(day)) {
            Bytes.Source in = new Bytes.Source(bytesOf(piecesOf((int) day.toEpochDay())));
            RunCells runs = new RunCells(in);
            while (in.hasMore()) {
                jobs.add(JobRecord.readFrom(in, runs));
            }
        }
        return jobs;
    }

    ReadStatistics statistics() {
        ReadStatistics all = new ReadStatistics();
        Bytes.Source counts = new Bytes.Source(bytesOf(piecesOf(Segment.COUNTS)));
        while (counts.hasMore()) {
            all.add(ReadStatistics.readFrom(counts));
        }
        piecesOf(Segment.CLOSING_COUNTS).stream()
                .reduce((earlier, later) -> later)
                .ifPresent(last -> all.add(ReadStatistics.readFrom(new Bytes.Source(bytesOf(List.of(last))))));
        return all;
    }

    /** One line for each record that could not be read, and whose run may lie between these two seconds. */
    Stream<String> rejections(long from, long until) {
        return piecesOf(Segment.REJECTIONS).stream().mapMulti((piece, lines) -> {
            for (Bytes.Source in = new Bytes.Source(bytesOf(List.of(piece))); in.hasMore(); ) {
                String line = in.text();
                long start = in.whole();
                if (in.whole() >= from && start < until) {
                    lines.accept(line);
                }
            }
        });
    }

    private List<Piece> piecesOf(int kind) {
        return pieces.getOrDefault(kind, List.of());
    }

    private byte[] bytesOf(List<Piece> wanted) {
        byte[] bytes = new byte[wanted.stream().mapToInt(Piece::length).reduce(0, Math::addExact)];
        if (wanted.isEmpty()) {
            return bytes;
        }
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            int filled = 0;
            for (Piece piece : wanted) {
                in.seek(piece.offset);
                in.readFully(bytes, filled, piece.length);
                filled += piece.length;
            }
            return bytes;
        } catch (IOException e) {
            throw Failure.failed("cannot read " + file, e);
        }
    }

    /** Parses a whole export into a new spool, outside a Batch job. */
    public static Spool of(Export export, ImportPlan plan, Path file, StopSignal stop) {
        BlockParser parser = new BlockParser(export.format(), plan.rules(), plan.listed());
        List<StagedBlock> chunk = new ArrayList<>();
        try (BlockReader input = new BlockReader(export, 0, stop);
                SpoolWriter out = new SpoolWriter(file, 0)) {
            InOrder.process(
                    Stream.generate(() -> input.next(Long.MAX_VALUE))
                            .takeWhile(Objects::nonNull)
                            .iterator(),
                    block -> block.jobs().size(),
                    block -> StagedBlock.of(parser.decode(parser.parse(block)), plan),
                    staged -> {
                        chunk.add(staged);
                        if (chunk.size() == MOST_BLOCKS_IN_CHUNK) {
                            out.append(chunk);
                            chunk.clear();
                        }
                    });
            out.append(chunk);
            out.finish(input);
        }
        return open(file);
    }
}
