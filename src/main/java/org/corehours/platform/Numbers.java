package org.corehours.platform;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.corehours.usage.Efficiency;

/** Writes numbers for readers. The locale gives the signs that group thousands and that begin the decimals. */
public final class Numbers {
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB");
    private static final List<String> THOUSANDS = List.of("", "k", "M", "G", "T");
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;

    private final char groupingSign;
    private final char decimalSign;

    Numbers(Locale locale) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);

        this.groupingSign = symbols.getGroupingSeparator();
        this.decimalSign = symbols.getDecimalSeparator();
    }

    /** Writes a number as {@code 1,234,567}. */
    public String grouped(long number) {
        return grouped(Long.toString(number));
    }

    private String grouped(String plain) {
        StringBuilder text = new StringBuilder(plain.replace('.', decimalSign));
        int end = plain.indexOf('.') < 0 ? plain.length() : plain.indexOf('.');
        for (int at = end - 3; at > (plain.startsWith("-") ? 1 : 0); at -= 3) {
            text.insert(at, groupingSign);
        }
        return text.toString();
    }

    public String grouped(double number) {
        return grouped((long) Math.rint(number));
    }

    /** Writes a share as {@code 23%}, {@code 2.3%} or {@code under 0.1%}. */
    public String share(double part, double whole) {
        if (part <= 0 || whole <= 0) {
            return "0%";
        }
        BigDecimal exact =
                BigDecimal.valueOf(part).movePointRight(2).divide(BigDecimal.valueOf(whole), MathContext.DECIMAL128);
        if (exact.doubleValue() < 0.1) {
            return "under " + plain(0.1) + "%";
        }
        // The rounded value decides the number of decimals, so that 9.96 is 10% and not 10.0%.
        BigDecimal small =
                exact.round(new MathContext(1, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        if (exact.compareTo(BigDecimal.ONE) < 0 && small.compareTo(BigDecimal.ONE) < 0) {
            return decimal(small) + "%";
        }
        BigDecimal tenths = exact.max(BigDecimal.ONE).setScale(1, RoundingMode.HALF_EVEN);
        return (tenths.compareTo(BigDecimal.TEN) < 0
                        ? decimal(tenths)
                        : grouped(exact.setScale(0, RoundingMode.HALF_EVEN).longValue()))
                + "%";
    }

    /** Writes an efficiency as {@code 87%}. The result is empty if nothing was measured. */
    public String percent(Efficiency efficiency) {
        OptionalInt percent = efficiency.percent();
        return percent.isPresent() ? percent.getAsInt() + "%" : "";
    }

    /** Writes a change as {@code +12%}. The result is empty if the earlier amount is 0. */
    public String change(long before, long now) {
        if (before == 0) {
            return "";
        }
        long percent = (long) Math.rint(100 * (double) (now - before) / (double) before);
        return (percent > 0 ? "+" : "") + grouped(percent) + "%";
    }

    /** Writes money as {@code 1,234.50}, with as many decimals as the amount has. */
    public String money(BigDecimal amount) {
        return grouped(amount.toPlainString());
    }

    /** Writes an estimate with two significant figures, as {@code 12,000}, {@code 3.0} or {@code 0.069}. */
    public String twoFigures(double number) {
        return twoFigures(number, false);
    }

    /** A lower bound is rounded down, once the noise of floating point is off it, so that it stays a lower bound. */
    public String twoFigures(double number, boolean atLeast) {
        BigDecimal rounded = BigDecimal.valueOf(number)
                .round(MathContext.DECIMAL32)
                .round(new MathContext(2, atLeast ? RoundingMode.DOWN : RoundingMode.HALF_EVEN));
        return number == 0 ? "0" : money(rounded.setScale(Math.max(0, rounded.scale() + 2 - rounded.precision())));
    }

    /** Writes a number from the settings with all its digits, as {@code 0.3725}. */
    public String exact(double number) {
        return decimal(BigDecimal.valueOf(number).stripTrailingZeros());
    }

    /** Writes a duration as {@code 40 s}, {@code 12 min}, {@code 3.5 h} or {@code 4 days}. */
    public String duration(long seconds) {
        if (seconds < 90 * MINUTE) {
            return seconds < 90 ? seconds + " s" : Math.round((double) seconds / MINUTE) + " min";
        }
        double hours = (double) seconds / HOUR;
        return hours < 48 ? plain(Math.rint(hours * 10) / 10) + " h" : plain(Math.rint(hours / 2.4) / 10) + " days";
    }

    /** Writes a duration for a narrow column, rounded down: {@code 45s}, {@code 12m}, {@code 3h05m} or {@code 2d04h}. */
    public String shortDuration(long seconds) {
        if (seconds < HOUR) {
            return seconds < MINUTE ? seconds + "s" : seconds / MINUTE + "m";
        }
        return seconds < DAY
                ? seconds / HOUR + "h" + twoDigits(seconds % HOUR / MINUTE) + "m"
                : seconds / DAY + "d" + twoDigits(seconds % DAY / HOUR) + "h";
    }

    private static String twoDigits(long number) {
        return (number < 10 ? "0" : "") + number;
    }

    /** Writes a size as {@code 1.5 TiB}. */
    public String bytes(double bytes) {
        int unit = 0;
        double amount = bytes;
        for (; amount >= 1023.95 && unit < BYTE_UNITS.size() - 1; unit++) {
            amount /= 1024;
        }
        return (unit == 0 ? grouped(amount) : decimal(BigDecimal.valueOf(amount).setScale(1, RoundingMode.HALF_EVEN)))
                + " " + BYTE_UNITS.get(unit);
    }

    /** Writes an amount of memory in the units of Slurm's {@code --mem}: MB, GB or TB. */
    public String memory(double gb) {
        if (gb < 1) {
            return grouped(Math.ceil(gb * 1024)) + " MB";
        }
        double amount = gb < 2048 ? gb : gb / 1024;
        return (amount < 10 ? plain(Math.rint(amount * 10) / 10) : grouped(amount)) + (gb < 2048 ? " GB" : " TB");
    }

    /** Writes a number for a chart's label, as {@code 950}, {@code 12.3k} or {@code 4.56M}. */
    public String compact(double amount) {
        BigDecimal rounded = BigDecimal.valueOf(amount).round(new MathContext(amount < 1 ? 2 : 3));
        int unit = 0;
        for (; rounded.doubleValue() >= 1000 && unit < THOUSANDS.size() - 1; unit++) {
            rounded = rounded.movePointLeft(3);
        }
        return amount > 0 && amount < 0.001
                ? "<" + decimal(BigDecimal.valueOf(1, 3))
                : decimal(rounded.stripTrailingZeros()) + THOUSANDS.get(unit);
    }

    /** Writes a number with at most two decimals, and without trailing zeros. */
    public String plain(double number) {
        return forMarkup(number).replace('.', decimalSign);
    }

    /** Writes a length for HTML or SVG. It is like {@link #plain}, but has a decimal point in every locale. */
    public static String forMarkup(double number) {
        return BigDecimal.valueOf(number)
                .setScale(2, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    String decimal(BigDecimal number) {
        return number.toPlainString().replace('.', decimalSign);
    }
}
