package org.corehours.reports.centre;

import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.corehours.platform.Numbers;
import org.corehours.platform.Phrases;

/**
 * The shapes of a chart with a stacked column for each month. The chart holds only text of a known width, and leaves
 * out a label that would not fit. Names go in the HTML beside it, where they can wrap.
 *
 * @param holes are the boxes that mark the months that are not on record.
 */
record ColumnChart(
        String title,
        int width,
        int height,
        int left,
        List<Label> ticks,
        List<Box> boxes,
        List<Box> holes,
        List<Label> labels,
        List<Label> upright) {
    private static final int LEFT = 46;
    private static final int TOP = 22;
    private static final int BOTTOM = 36;
    private static final double LINE_HEIGHT = 14;
    private static final double LETTER_WIDTH = 7;
    private static final double WIDEST_COLUMN = 84;
    private static final int MOST_STEPS = 5;

    /** The {@code letter} identifies a series for a reader who cannot see its colour. */
    record Series(String style, String letter) {}

    /**
     * The column of one month.
     *
     * @param values has one value for each series, from the bottom up. It is empty if the month is not on record.
     * @param caption is the text above the column.
     */
    record Column(YearMonth month, String marks, List<Double> values, String caption) {
        double total() {
            return values.stream().mapToDouble(Double::doubleValue).sum();
        }
    }

    /** The vertical axis. It has a unit, and goes up to at least {@code reach}. */
    record Axis(String unit, double reach, boolean wholeSteps) {
        static final Axis HOURS = new Axis("", 0.01, false);
        static final Axis PEOPLE = new Axis("", 1, true);
        static final Axis PERCENT = new Axis("%", 100, true);

        /** Returns the distance between two ticks, which is 1, 2 or 5 times a power of ten. */
        private double step(double top) {
            double least = Math.max(wholeSteps ? 1 : 0, top / MOST_STEPS);
            double power = Math.pow(10, Math.floor(Math.log10(least)));
            return DoubleStream.of(1, 2, 5)
                    .map(factor -> factor * power)
                    .filter(step -> step >= least)
                    .findFirst()
                    .orElse(10 * power);
        }
    }

    record Box(String style, String x, String y, String width, String height) {
        static Box of(String style, double x, double y, double width, double height) {
            return new Box(
                    style,
                    Numbers.forMarkup(x),
                    Numbers.forMarkup(y),
                    Numbers.forMarkup(width),
                    Numbers.forMarkup(height));
        }
    }

    record Label(String style, String x, String y, String text) {
        static Label of(String style, double x, double y, String text) {
            return new Label(style, Numbers.forMarkup(x), Numbers.forMarkup(y), text);
        }
    }

    static ColumnChart of(
            String title,
            int width,
            int height,
            Axis axis,
            List<Series> series,
            List<Column> columns,
            Phrases phrases) {
        ColumnChart chart = new ColumnChart(
                title,
                width,
                height,
                LEFT,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        double top = columns.stream().mapToDouble(Column::total).reduce(axis.reach(), Math::max);
        double step = axis.step(top);
        int steps = (int) Math.ceil(top / step);
        double scale = (chart.baseline() - TOP) / (steps * step);
        for (int i = 0; i <= steps; i++) {
            chart.ticks.add(Label.of(
                    "", LEFT - 6, chart.baseline() - i * step * scale, NUMBERS.compact(i * step) + axis.unit()));
        }
        double slot = (double) (width - LEFT) / columns.size();
        boolean captioned = columns.stream().allMatch(column -> column.caption().length() * LETTER_WIDTH <= slot);
        for (int at = 0; at < columns.size(); at++) {
            Column column = columns.get(at);
            double middle = LEFT + (at + 0.5) * slot;
            if (column.values().isEmpty()) {
                chart.drawHole(middle, slot, phrases.get("centre.not-on-record"));
            } else {
                chart.drawStack(column, series, middle, slot, scale);
                String above = (captioned ? column.caption() : "") + column.marks();
                above = above.length() * LETTER_WIDTH <= slot ? above : column.marks();
                if (!above.isEmpty() && above.length() * LETTER_WIDTH <= slot) {
                    chart.labels.add(Label.of("total", middle, chart.baseline() - column.total() * scale - 5, above));
                }
            }
        }
        chart.labelMonths(columns, slot);
        return chart;
    }

    /** Draws a chart of half the page's width, with one series. */
    static ColumnChart small(String title, Axis axis, List<Column> columns, Phrases phrases) {
        return of(title, 340, 190, axis, List.of(new Series("s0", "")), columns, phrases);
    }

    private double baseline() {
        return height - BOTTOM;
    }

    private static double thickness(double slot) {
        return Math.min(WIDEST_COLUMN, 0.72 * slot);
    }

    private void drawHole(double middle, double slot, String label) {
        holes.add(Box.of("", middle - thickness(slot) / 2, TOP, thickness(slot), baseline() - TOP));
        if (thickness(slot) >= LINE_HEIGHT) {
            upright.add(Label.of("", middle, (TOP + baseline()) / 2, label));
        }
    }

    private void drawStack(Column column, List<Series> series, double middle, double slot, double scale) {
        double y = baseline();
        for (int i = 0; i < series.size(); i++) {
            double boxHeight = column.values().get(i) * scale;
            Series own = series.get(i);
            y -= boxHeight;
            if (boxHeight > 0) {
                boxes.add(Box.of(own.style(), middle - thickness(slot) / 2, y, thickness(slot), boxHeight));
            }
            if (!own.letter().isEmpty() && Math.min(boxHeight, thickness(slot)) >= LINE_HEIGHT) {
                labels.add(Label.of("on-" + own.style(), middle, y + boxHeight / 2 + 4, own.letter()));
            }
        }
    }

    /** Labels as many months as there is room for, and writes the year under the first label of each year. */
    private void labelMonths(List<Column> columns, double slot) {
        int every = (int) Math.ceil(4 * LETTER_WIDTH / slot);
        int year = 0;
        // The last narrow slots get no label, because it would reach beyond the edge of the chart.
        for (int at = 0; at < columns.size() - (every - 1) / 2; at += every) {
            YearMonth month = columns.get(at).month();
            double middle = LEFT + (at + 0.5) * slot;
            labels.add(Label.of("", middle, baseline() + LINE_HEIGHT + 1, DATES.monthWithoutYear(month)));
            if (month.getYear() != year) {
                year = month.getYear();
                labels.add(Label.of("", middle, baseline() + 2 * LINE_HEIGHT + 1, Integer.toString(year)));
            }
        }
    }
}
