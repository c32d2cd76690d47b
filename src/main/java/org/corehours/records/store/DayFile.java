package org.corehours.records.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.corehours.platform.SafeCsv;

/** The runs that started on one day, as gzipped CSV with a header. The same runs always give the same bytes. */
final class DayFile {

    private static final int BUFFER_BYTES = 1 << 16;

    private static final Comparator<RunRecord> ORDER = Comparator.<RunRecord>comparingLong(
                    run -> run.times().start())
            .thenComparing(run -> run.names().cluster())
            .thenComparing(run -> run.names().id())
            .thenComparingLong(run -> run.times().submit());

    private DayFile() {}

    static byte[] write(List<RunRecord> runs) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // The fastest level takes less than half the time of the usual one, and its files are little larger.
        GzipParameters fastest = new GzipParameters();
        fastest.setCompressionLevel(Deflater.BEST_SPEED);
        fastest.setBufferSize(BUFFER_BYTES);
        try (Writer out = new OutputStreamWriter(new GzipCompressorOutputStream(bytes, fastest), UTF_8)) {
            out.write(SafeCsv.line(RunCells.COLUMNS));
            for (RunRecord run : runs.stream().sorted(ORDER).toList()) {
                RowSink row = new RowSink(new ArrayList<>(RunCells.COLUMNS.size()));
                RunCells.write(run, row);
                out.write(SafeCsv.line(row.cells));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Returns nothing if the bytes are not a whole file of this kind. */
    static Optional<List<RunRecord>> read(byte[] bytes) {
        try (CSVParser parser = CSVParser.parse(
                new GZIPInputStream(new ByteArrayInputStream(bytes), BUFFER_BYTES), UTF_8, CSVFormat.RFC4180)) {
            Iterator<CSVRecord> rows = parser.iterator();
            if (!rows.hasNext() || !rows.next().toList().equals(RunCells.COLUMNS)) {
                return Optional.empty();
            }
            RowSource source = new RowSource();
            RunCells cells = new RunCells(source);
            List<RunRecord> runs = new ArrayList<>();
            while (rows.hasNext()) {
                source.moveTo(rows.next());
                runs.add(cells.read(""));
            }
            return Optional.of(runs);
        } catch (IOException | UncheckedIOException | IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return Optional.empty();
        }
    }

    private record RowSink(List<Object> cells) implements CellStream.Sink {

        @Override
        public void text(String value) {
            cells.add(value);
        }

        @Override
        public void whole(long value) {
            cells.add(value < 0 ? "" : value);
        }

        @Override
        public void decimal(double value) {
            if (value == (double) (long) value) {
                cells.add((long) value);
            } else {
                cells.add(value);
            }
        }

        @Override
        public boolean group(int size, boolean present) {
            if (!present) {
                cells.addAll(Collections.nCopies(size, ""));
            }
            return present;
        }
    }

    private static final class RowSource implements CellStream.Source {

        private final Map<String, String> names = new HashMap<>();
        private String[] cells = {};
        private int next;

        void moveTo(CSVRecord row) {
            cells = row.values();
            next = 0;
        }

        @Override
        public String text() {
            return SafeCsv.unguard(cells[next++]);
        }

        @Override
        public String name() {
            return names.computeIfAbsent(cells[next++], SafeCsv::unguard);
        }

        @Override
        public long whole() {
            String cell = cells[next++];
            return cell.isEmpty() ? -1 : Long.parseLong(cell);
        }

        @Override
        public double decimal() {
            return Double.parseDouble(cells[next++]);
        }

        @Override
        public boolean group(int size) {
            boolean present = !cells[next].isEmpty();
            next += present ? 0 : size;
            return present;
        }
    }
}
