package org.corehours.records.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Failure;
import org.jspecify.annotations.Nullable;

/** Cuts one export into records. sacct escapes nothing, so a record may have too many fields, or span lines. */
public final class Splitter implements RecordSource {
    private static final int MOST_JOINED_LINES = 2000;
    private static final int MOST_JOINS_TRIED = 200;
    private static final int MOST_TITLE_LINES = 5;

    private final String file;
    private final InputStream in;
    private final Lines lines;
    private final LayoutDetector layouts;
    private Layout layout;
    private LineClassifier looks;
    private boolean layoutChecked;
    private boolean inPreamble = true;
    private long joinedLines;

    /** Holds the fields of the next line after {@link #mayContinueOnNextLine} has split it, so that the line is not split twice. */
    private @Nullable Fields nextLineFields;

    /** @param in from {@link ExportText} */
    public Splitter(String file, InputStream in, ExportFormat format) throws IOException {
        this.file = file;
        this.in = in;
        this.lines = new Lines(in);
        this.layouts = new LayoutDetector(format);
        this.layout = layouts.detect(lines, file);
        this.looks = new LineClassifier(layout);
    }

    /** Whether one of these lines is a header, a record or the beginning of one. */
    public static boolean recognises(List<String> lines, ExportFormat format) {
        return new LayoutDetector(format).find(lines).isPresent();
    }

    @Override
    public long joinedLines() {
        return joinedLines;
    }

    @Override
    public @Nullable SplitResult next() throws IOException {
        for (Lines.Line line = lines.peek(0); line != null; line = lines.peek(0)) {
            if (AppendedJson.startsAt(lines, 0)) {
                throw Failure.badInput(
                        file + ":" + line.number() + ": JSON follows a text export; give each its own --input");
            }
            lines.skip(1);
            if (line.tooLong()) {
                return reject(line, "the line is over 4 MiB long");
            }
            if (looks.isBlank(line.text())) {
                continue;
            }
            Optional<Layout> header = header(line.text());
            if (header.isPresent()) {
                layout = header.get();
                looks = new LineClassifier(layout);
                nextLineFields = null;
                layoutChecked = false;
            } else if (!inPreamble && startsNextRecordsText(line.text())) {
                joinedLines++;
            } else if (!inPreamble || !looks.isTitle(line.text())) {
                checkLayout();
                SplitResult piece = record(line);
                if (piece != null && (piece instanceof RawRecord || !looks.isTitle(line.text()) || !headerFollows())) {
                    inPreamble = false;
                    return piece;
                }
            }
            inPreamble &= header.isEmpty();
        }
        checkLayout();
        return null;
    }

    private void checkLayout() {
        if (!layoutChecked && !layout.missing().isEmpty()) {
            throw LiveExport.refusal(file + ": no column for " + String.join(", nor for ", layout.missing()));
        }
        layoutChecked = true;
    }

    /** Reads the record that starts on this line. Returns null for a row of totals. */
    private @Nullable SplitResult record(Lines.Line line) throws IOException {
        String text = looks.withoutOuterQuotes(line.text());
        Fields fields = nextLineFields != null && nextLineFields.isOf(text) ? nextLineFields : layout.split(text);
        if (layout.isQuoted() && line.text().indexOf('"') >= 0) {
            fields = unquote(line.text()).orElse(fields);
        }
        if (Spreadsheet.isTotal(fields, layout)) {
            return null;
        }
        boolean exact = fields.size() == layout.size();
        if (exact && !mayContinueOnNextLine()) {
            return accept(line, fields);
        }
        if (looks.holdsSecondRecord(fields)) {
            return reject(
                    line,
                    "two records are on one line; a file that was joined to another may lack its last line break");
        }
        Alignment alignment = Alignment.of(layout, fields);
        Optional<Fields> alone = exact ? Optional.of(fields) : alignment.onlyReading();
        Optional<Fields> reading = alignment.exists() && (alone.isEmpty() || !layout.hasInnerText())
                ? alone
                : join(line.text(), fields, alone.filter(found -> alignment.exists()))
                        .or(() -> alone);
        if (reading.isPresent()) {
            return accept(line, reading.get());
        }
        String count = fields.size() + (fields.size() == 1 ? " field" : " fields") + " where " + layout.size()
                + " are expected";
        return reject(line, alignment.exists() ? count + ", and they can be read in more than one way" : count);
    }

    private Optional<Fields> unquote(String first) throws IOException {
        StringBuilder text = new StringBuilder(first);
        int joined = 0;
        for (long quotes = quotesIn(first); quotes % 2 == 1; joined++) {
            String more = continuation(joined, text);
            if (more == null) {
                return Optional.empty();
            }
            text.append('\n').append(more);
            quotes += quotesIn(more);
        }
        Optional<Fields> fields =
                QuotedFields.parse(text.toString(), layout).filter(found -> found.size() >= layout.size());
        lines.skip(fields.isPresent() ? joined : 0);
        return fields;
    }

    /**
     * Whether the record may continue on the next line. If free text holds both delimiters and a line break, the first
     * line can have the right number of fields by chance.
     */
    private boolean mayContinueOnNextLine() throws IOException {
        Lines.Line next = layout.hasInnerText() ? lines.peek(0) : null;
        nextLineFields = next == null ? null : layout.split(next.text());
        return nextLineFields != null && nextLineFields.size() != layout.size();
    }

    /**
     * Joins the following lines until the fields can be aligned with the columns. After that, it joins only short
     * fragments that do not change the hours, so that a damaged record is not taken for free text.
     */
    private Optional<Fields> join(String first, Fields start, Optional<Fields> alone) throws IOException {
        if (!layout.allowsLineBreaks() || start.size() < 2 || looks.fittingColumns(start, 1) == 0) {
            return alone;
        }
        Optional<Fields> best = alone;
        StringBuilder text = new StringBuilder(first);
        int size = start.size();
        int taken = 0;
        for (int joined = 0, tries = 0; tries < MOST_JOINS_TRIED; joined++) {
            String more = continuation(joined, text);
            if (more == null || (best.isPresent() && !looks.isTextFragment(more))) {
                break;
            }
            text.append('\n').append(more);
            size += layout.split(more).size() - 1;
            if (size >= layout.size() && more.contains(layout.delimiter())) {
                tries++;
                Optional<Fields> reading =
                        Alignment.of(layout, layout.split(text.toString())).onlyReading();
                if (reading.isPresent() && (best.isEmpty() || layout.sameHours(best.get(), reading.get()))) {
                    best = reading;
                    taken = joined + 1;
                }
            }
        }
        lines.skip(taken);
        joinedLines += taken;
        return best;
    }

    /**
     * Whether the line is the beginning of the next record's free text. That is possible only if the first column is
     * free text.
     */
    private boolean startsNextRecordsText(String text) throws IOException {
        return layout.shape(0) == ValueShape.TEXT
                && looks.isTextFragment(text)
                && !looks.couldStartRecord(text)
                && lines.peek(0) != null;
    }

    /**
     * Returns the layout if the line is a header. Once a layout is known, a few column names in a job's script do not
     * count as a new header.
     */
    private Optional<Layout> header(String text) {
        return layouts.header(looks.withoutOuterQuotes(text))
                .filter(found -> inPreamble
                        || found.has(found.idColumn())
                        || found.delimiter().equals(layout.delimiter()));
    }

    private SplitResult accept(Lines.Line line, Fields fields) throws IOException {
        // Text in the last column can go on for more lines.
        while (layout.shape(layout.size() - 1) == ValueShape.TEXT) {
            String more = continuation(0, "");
            if (more == null || !looks.isTextFragment(more)) {
                break;
            }
            lines.skip(1);
            joinedLines += more.isBlank() ? 0 : 1;
        }
        return Spreadsheet.unlessAmbiguous(new RawRecord(file, line.number(), layout, fields));
    }

    /**
     * Returns a later line as the continuation of free text. Returns null if that line could start something else, such
     * as a record or a header.
     */
    private @Nullable String continuation(int distance, CharSequence soFar) throws IOException {
        Lines.Line line = distance < MOST_JOINED_LINES && soFar.length() < Lines.LONGEST ? lines.peek(distance) : null;
        return line == null
                        || line.tooLong()
                        || AppendedJson.startsAt(lines, distance)
                        || looks.couldStartRecord(line.text())
                        || header(line.text()).isPresent()
                ? null
                : line.text();
    }

    private boolean headerFollows() throws IOException {
        for (int distance = 0; distance < MOST_TITLE_LINES; distance++) {
            Lines.Line line = lines.peek(distance);
            if (line == null || !looks.isTitle(line.text())) {
                return false;
            }
            if (layouts.header(line.text()).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static long quotesIn(String text) {
        return text.chars().filter(c -> c == '"').count();
    }

    private Rejection reject(Lines.Line line, String cause) {
        return new Rejection(file, line.number(), cause);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
