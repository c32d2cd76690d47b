package org.corehours.centre;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.YearMonth;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.corehours.text.Numbers;

/**
 * The shapes of a chart with a stacked column for each month. It holds only text of a known width, and leaves out a label
 * that would not fit: names go in the HTML beside it, where they can wrap.
 *
 * @param holes stand for the months that are not on record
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
    private static final double LINE = 14;
    private static final double LETTER = 7;
    private static final double WIDEST_COLUMN = 84;
    private static final int MOST_STEPS = 5;

    /** The {@code letter} tells it from the others without its colour. */
    record Series(String style, String letter) {}

    /**
     * One month.
     *
     * @param values one for each series, from the bottom up; none where the month is not on record
     * @param caption what stands above it
     */
    record Column(YearMonth month, String marks, List<Double> values, String caption) {
        double total() {
            return values.stream().mapToDouble(Double::doubleValue).sum();
        }
    }

    /** What the axis counts, and the least that it reaches. */
    record Axis(String unit, double reach, boolean wholeSteps) {
        static final Axis HOURS = new Axis("", 0.01, false);
        static final Axis PEOPLE = new Axis("", 1, true);
        static final Axis PERCENT = new Axis("%", 100, true);

        /** 1, 2 or 5 times a power of ten. */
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
            return new Box(style, Numbers.plain(x), Numbers.plain(y), Numbers.plain(width), Numbers.plain(height));
        }
    }

    record Label(String style, String x, String y, String text) {
        static Label of(String style, double x, double y, String text) {
            return new Label(style, Numbers.plain(x), Numbers.plain(y), text);
        }
    }

    static ColumnChart of(String title, int width, int height, Axis axis, List<Series> series, List<Column> columns) {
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
        double scale = (chart.floor() - TOP) / (steps * step);
        for (int i = 0; i <= steps; i++) {
            chart.ticks.add(Label.of("", LEFT - 6, chart.floor() - i * step * scale, compact(i * step) + axis.unit()));
        }
        double slot = (double) (width - LEFT) / columns.size();
        boolean captioned = columns.stream().allMatch(column -> column.caption().length() * LETTER <= slot);
        for (int at = 0; at < columns.size(); at++) {
            Column column = columns.get(at);
            double middle = LEFT + (at + 0.5) * slot;
            if (column.values().isEmpty()) {
                chart.drawHole(middle, slot);
            } else {
                chart.drawStack(column, series, middle, slot, scale);
                String above = (captioned ? column.caption() : "") + column.marks();
                above = above.length() * LETTER <= slot ? above : column.marks();
                if (!above.isEmpty() && above.length() * LETTER <= slot) {
                    chart.labels.add(Label.of("total", middle, chart.floor() - column.total() * scale - 5, above));
                }
            }
        }
        chart.nameMonths(columns, slot);
        return chart;
    }

    /** {@code 950}, {@code 12.3k} or {@code 4.56M}. */
    static String compact(double amount) {
        BigDecimal rounded = BigDecimal.valueOf(amount).round(new MathContext(amount < 1 ? 2 : 3));
        List<String> units = List.of("", "k", "M", "G", "T");
        int unit = 0;
        for (; rounded.doubleValue() >= 1000 && unit < units.size() - 1; unit++) {
            rounded = rounded.movePointLeft(3);
        }
        return amount > 0 && amount < 0.001
                ? "<0.001"
                : rounded.stripTrailingZeros().toPlainString() + units.get(unit);
    }

    private double floor() {
        return height - BOTTOM;
    }

    private static double thickness(double slot) {
        return Math.min(WIDEST_COLUMN, 0.72 * slot);
    }

    private void drawHole(double middle, double slot) {
        holes.add(Box.of("", middle - thickness(slot) / 2, TOP, thickness(slot), floor() - TOP));
        if (thickness(slot) >= LINE) {
            upright.add(Label.of("", middle, (TOP + floor()) / 2, "not on record"));
        }
    }

    private void drawStack(Column column, List<Series> series, double middle, double slot, double scale) {
        double y = floor();
        for (int i = 0; i < series.size(); i++) {
            double tall = column.values().get(i) * scale;
            Series own = series.get(i);
            y -= tall;
            if (tall > 0) {
                boxes.add(Box.of(own.style(), middle - thickness(slot) / 2, y, thickness(slot), tall));
            }
            if (!own.letter().isEmpty() && Math.min(tall, thickness(slot)) >= LINE) {
                labels.add(Label.of("on-" + own.style(), middle, y + tall / 2 + 4, own.letter()));
            }
        }
    }

    /** Every month where there is room, and the year under the first of each. */
    private void nameMonths(List<Column> columns, double slot) {
        int every = (int) Math.ceil(4 * LETTER / slot);
        int year = 0;
        // A name in the last narrow slots would reach beyond the edge.
        for (int at = 0; at < columns.size() - (every - 1) / 2; at += every) {
            YearMonth month = columns.get(at).month();
            double middle = LEFT + (at + 0.5) * slot;
            labels.add(Label.of(
                    "", middle, floor() + LINE + 1, month.getMonth().getDisplayName(TextStyle.SHORT, Locale.US)));
            if (month.getYear() != year) {
                year = month.getYear();
                labels.add(Label.of("", middle, floor() + 2 * LINE + 1, Integer.toString(year)));
            }
        }
    }
}
