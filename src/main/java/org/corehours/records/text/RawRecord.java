package org.corehours.records.text;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A record with one field for each column of its layout. */
public record RawRecord(String file, long line, Layout layout, Fields fields, String id) implements SplitResult {
    RawRecord(String file, long line, Layout layout, Fields fields) {
        this(file, line, layout, fields, idOf(layout, fields));
    }

    /** Makes a record from values in the form that sacct prints. A column without a value is empty. */
    public static RawRecord of(String file, long line, Map<Column, String> values) {
        List<String> fields = Stream.of(Column.values())
                .map(column -> values.getOrDefault(column, ""))
                .toList();
        return new RawRecord(file, line, Layout.EVERY_COLUMN, Fields.of(fields));
    }

    /** Returns the column's value, or the empty string if the export lacks the column. */
    public String get(Column column) {
        int position = layout.position(column);
        return position < 0 ? "" : fields.get(position);
    }

    /** Returns the name of the job or step, which may hold any character. It is empty if the export lacks names. */
    public String name() {
        String digits = get(Column.JOB_NAME_IN_HEX);
        return digits.isEmpty() ? get(Column.JOB_NAME) : DetailedExport.nameFrom(digits);
    }

    public boolean has(Column column) {
        return layout.has(column);
    }

    public boolean isFromJson() {
        return layout.delimiter().isEmpty();
    }

    private static String idOf(Layout layout, Fields fields) {
        String id = fields.get(layout.position(layout.idColumn()));
        // The id 101,100 may be job 101100, or a step written with a decimal comma. Only a job has a User.
        boolean formatted = layout.isQuoted()
                && id.indexOf(',') > 0
                && !fields.get(layout.position(Column.USER)).isEmpty()
                && Values.whole(id) >= 0;
        return formatted ? Long.toString(Values.whole(id)) : id;
    }

    /** Rejects this record. For JSON the message also names the job, because all jobs can be on one line. */
    public Rejection rejected(String cause) {
        return new Rejection(file, line, isFromJson() ? cause + " (job " + id() + ")" : cause);
    }

    /** Returns how many characters of text this record keeps in memory. */
    public int length() {
        return fields.length();
    }
}
