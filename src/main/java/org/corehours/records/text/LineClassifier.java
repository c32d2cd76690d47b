package org.corehours.records.text;

import java.util.stream.IntStream;

/** Says what one line of an export looks like: a record, a title, a piece of free text or nothing. */
record LineClassifier(Layout layout) {

    /**
     * Whether the line has few enough fields to be part of free text. A line with over half of a record's fields is
     * treated as a damaged record.
     */
    boolean isTextFragment(String text) {
        return layout.split(text).size() <= Math.max(2, layout.size() / 2);
    }

    boolean couldStartRecord(String text) {
        Fields fields = layout.split(withoutOuterQuotes(text));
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
        return layout.shape(last) == ValueShape.TEXT
                && fittingColumns(fields, last) == last
                && IntStream.range(0, last)
                        .anyMatch(position -> layout.shape(position).isTelling());
    }

    /** Counts how many of the first fields fit their columns, up to {@code most}. */
    int fittingColumns(Fields fields, int most) {
        int position = 0;
        while (position < Math.min(most, fields.size())
                && layout.shape(position).fits(fields.get(position))) {
            position++;
        }
        return position;
    }

    /**
     * Whether a second record follows on the same line. Without this check, it would be read as free text in the last
     * column.
     */
    boolean holdsSecondRecord(Fields fields) {
        int offset = fields.size() - layout.size();
        int start = layout.position(Column.START);
        return offset >= layout.size() - 1
                && isTime(fields.get(offset + start))
                && (start == layout.size() - 1 || isTime(fields.get(start)))
                && IntStream.range(1, layout.size())
                        .allMatch(position -> layout.shape(position).fits(fields.get(offset + position)));
    }

    private static boolean isTime(String text) {
        return !text.isEmpty() && ValueShape.TIME.fits(text);
    }

    boolean isTitle(String text) {
        return !couldStartRecord(text)
                && (LayoutDetector.isCommand(text)
                        || layout.split(text).filled() < 4
                        || text.chars().noneMatch(Character::isDigit));
    }

    /** Removes the quotes around a whole line. A spreadsheet adds them if it took each line for one cell. */
    String withoutOuterQuotes(String text) {
        boolean wrapped = !layout.isQuoted()
                && text.length() > 1
                && text.startsWith("\"")
                && text.endsWith("\"")
                && !text.contains("\"" + layout.delimiter() + "\"");
        return wrapped ? text.substring(1, text.length() - 1) : text;
    }

    /** A spreadsheet's empty row still has its delimiters, and DOS tools end a file with Ctrl-Z. */
    boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (" \t\",;\u001a".indexOf(text.charAt(i)) < 0
                    && layout.delimiter().indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }
}
