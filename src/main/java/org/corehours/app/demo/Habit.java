package org.corehours.app.demo;

import java.io.IOException;
import java.io.StringReader;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.corehours.platform.Resources;

/** One kind of job that one person submits. The top of {@code demo/habits.csv} explains the fields. */
record Habit(String netid, String account, String name, String qos, Pace pace, Shape shape, Conduct conduct) {
    /** When the jobs are submitted, and how many. */
    record Pace(YearMonth first, YearMonth last, int batches, int tasks) {}

    /** What each job asks for. */
    record Shape(Pool pool, int nodes, int cpus, int gpus, int gb, int limitHours) {}

    /** What each job does with what it holds. */
    record Conduct(double hours, int gpusTouched, double cpuBusy, double gpuBusy, double memoryUsed, double failing) {}

    static List<Habit> readAll(YearMonth first, YearMonth last) throws IOException {
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setHeader().setCommentMarker('#').get();
        try (CSVParser rows = format.parse(new StringReader(Resources.text("demo/habits.csv")))) {
            return rows.stream().map(row -> of(row, first, last)).toList();
        }
    }

    private static Habit of(CSVRecord row, YearMonth first, YearMonth last) {
        return new Habit(
                row.get("netid"),
                row.get("account"),
                row.get("name"),
                row.get("qos"),
                new Pace(
                        month(row, "first", first),
                        month(row, "last", last),
                        count(row, "batches"),
                        count(row, "tasks")),
                new Shape(
                        Pool.valueOf(row.get("pool").toUpperCase(Locale.ROOT)),
                        count(row, "nodes"),
                        count(row, "cpus"),
                        count(row, "gpus"),
                        count(row, "gb"),
                        count(row, "limit")),
                new Conduct(
                        number(row, "hours"),
                        count(row, "gpus-touched"),
                        number(row, "cpu-busy"),
                        number(row, "gpu-busy"),
                        number(row, "memory-used"),
                        number(row, "failing")));
    }

    private static YearMonth month(CSVRecord row, String column, YearMonth otherwise) {
        return row.get(column).isEmpty() ? otherwise : YearMonth.parse(row.get(column));
    }

    private static int count(CSVRecord row, String column) {
        return Integer.parseInt(row.get(column));
    }

    private static double number(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }
}
