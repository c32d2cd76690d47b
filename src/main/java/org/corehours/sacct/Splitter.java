package org.corehours.sacct;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts one export into records. sacct escapes nothing, so a record may have too many fields, or span lines. */
final class Splitter implements Closeable {
    private static final int MOST_JOINED_LINES = 2000;
    private static final int MOST_JOINS_TRIED = 200;
    private static final int MOST_TITLE_LINES = 5;

    private final String file;
    private final Lines lines;
    private final Layouts layouts;
    private Layout layout;
    private boolean layoutChecked;
    private boolean inPreamble = true;
    private long joinedLines;

    Splitter(String file, Lines lines, ExportFormat format) throws IOException {
        this.file = file;
        this.lines = lines;
        this.layouts = new Layouts(format);
        this.layout = layouts.detect(lines, file);
    }

    /** How many lines were taken for the rest of a job name or the like. */
    long joinedLines() {
        return joinedLines;
    }

    @Nullable
    Piece next() throws IOException {
        for (Lines.Line line = lines.peek(0); line != null; line = lines.peek(0)) {
            lines.skip(1);
            if (line.tooLong()) {
                return reject(line, "the line is over 4 MiB long");
            }
            if (isBlank(line.text())) {
                continue;
            }
            Optional<Layout> header = layouts.header(unwrapped(line.text()));
            if (header.isPresent()) {
                layout = header.get();
                layoutChecked = false;
            } else if (!inPreamble || !isTitle(line.text())) {
                checkLayout();
                Piece piece = record(line);
                if (piece instanceof RawRecord || !isTitle(line.text()) || !headerFollows()) {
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
            throw Sacct.unusable(file + ": no column for " + String.join(", nor for ", layout.missing()));
        }
        layoutChecked = true;
    }

    private Piece record(Lines.Line line) throws IOException {
        Fields fields = layout.split(unwrapped(line.text()));
        if (layout.isQuoted() && line.text().indexOf('"') >= 0) {
            fields = unquote(line.text()).orElse(fields);
        }
        if (fields.size() == layout.size()) {
            return accept(line, fields);
        }
        if (holdsSecondRecord(fields)) {
            return reject(
                    line,
                    "two records are on one line; a file that was joined to another may lack its last line break");
        }
        Alignment alignment = Alignment.of(layout, fields);
        Optional<Fields> reading = alignment.exists() ? alignment.onlyReading() : join(line.text(), fields);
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

    /** Adds the following lines until the whole has a reading. */
    private Optional<Fields> join(String first, Fields start) throws IOException {
        if (!layout.allowsLineBreaks() || start.size() < 2 || fittingColumns(start, 1) == 0) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder(first);
        int size = start.size();
        int tries = 0;
        for (int joined = 0; tries < MOST_JOINS_TRIED; joined++) {
            String more = continuation(joined, text);
            if (more == null) {
                break;
            }
            text.append('\n').append(more);
            size += layout.split(more).size() - 1;
            if (size >= layout.size() && more.contains(layout.delimiter())) {
                tries++;
                Optional<Fields> reading =
                        Alignment.of(layout, layout.split(text.toString())).onlyReading();
                if (reading.isPresent()) {
                    lines.skip(joined + 1);
                    joinedLines += joined + 1;
                    return reading;
                }
            }
        }
        return Optional.empty();
    }

    private RawRecord accept(Lines.Line line, Fields fields) throws IOException {
        // Text in the last column can go on for more lines. One that looks half like a record is a damaged record.
        while (layout.shape(layout.size() - 1) == Shape.TEXT) {
            String more = continuation(0, "");
            if (more == null || layout.split(more).size() > Math.max(2, layout.size() / 2)) {
                break;
            }
            lines.skip(1);
            joinedLines += more.isBlank() ? 0 : 1;
        }
        return new RawRecord(file, line.number(), layout, fields);
    }

    /** A line ahead, unless it could be the start of something else. */
    private @Nullable String continuation(int distance, CharSequence soFar) throws IOException {
        Lines.Line line = distance < MOST_JOINED_LINES && soFar.length() < Lines.LONGEST ? lines.peek(distance) : null;
        return line == null
                        || line.tooLong()
                        || couldStartRecord(line.text())
                        || layouts.header(line.text()).isPresent()
                ? null
                : line.text();
    }

    private boolean couldStartRecord(String text) {
        Fields fields = layout.split(unwrapped(text));
        int id = layout.position(layout.idColumn());
        if (fields.size() < 2) {
            return false;
        }
        if (id >= 0 && fittingColumns(fields, id + 1) > id) {
            return true;
        }
        int last = fields.size() - 1;
        if (fields.size() >= layout.size()) {
            return Alignment.of(layout, fields).exists();
        }
        return layout.shape(last) == Shape.TEXT
                && fittingColumns(fields, last) == last
                && IntStream.range(0, last)
                        .anyMatch(position -> layout.shape(position).isTelling());
    }

    /** How many of the first fields fit their columns, up to {@code most}. */
    private int fittingColumns(Fields fields, int most) {
        int position = 0;
        while (position < Math.min(most, fields.size())
                && layout.shape(position).fits(fields.get(position))) {
            position++;
        }
        return position;
    }

    /** Free text in the last column would otherwise hide a record that was glued on to it. */
    private boolean holdsSecondRecord(Fields fields) {
        int offset = fields.size() - layout.size();
        return offset >= layout.size() - 1
                && IntStream.range(1, layout.size())
                        .allMatch(position -> layout.shape(position).fits(fields.get(offset + position)));
    }

    private boolean isTitle(String text) {
        return !couldStartRecord(text)
                && (Layouts.isCommand(text)
                        || layout.split(text).filled() < 4
                        || text.chars().noneMatch(Character::isDigit));
    }

    private boolean headerFollows() throws IOException {
        for (int distance = 0; distance < MOST_TITLE_LINES; distance++) {
            Lines.Line line = lines.peek(distance);
            if (line == null || !isTitle(line.text())) {
                return false;
            }
            if (layouts.header(line.text()).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** A spreadsheet that took each line for one cell saves it in quotes. */
    private String unwrapped(String text) {
        boolean wrapped = !layout.isQuoted()
                && text.length() > 1
                && text.startsWith("\"")
                && text.endsWith("\"")
                && !text.contains("\"" + layout.delimiter() + "\"");
        return wrapped ? text.substring(1, text.length() - 1) : text;
    }

    /** A spreadsheet's empty row still has its delimiters, and DOS tools end a file with Ctrl-Z. */
    private boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (" \t\",;\u001a".indexOf(text.charAt(i)) < 0
                    && layout.delimiter().indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    private static long quotesIn(String text) {
        return text.chars().filter(c -> c == '"').count();
    }

    private Rejection reject(Lines.Line line, String cause) {
        return new Rejection(file, line.number(), cause);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
