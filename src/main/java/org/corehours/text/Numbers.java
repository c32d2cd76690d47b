package org.corehours.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.corehours.usage.Efficiency;

/** How figures are written in reports. */
public final class Numbers {
    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB");

    private Numbers() {}

    /** {@code 1,234,567} */
    public static String grouped(long number) {
        StringBuilder text = new StringBuilder(Long.toString(number));
        for (int at = text.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    public static String grouped(double number) {
        return grouped((long) Math.rint(number));
    }

    /** {@code 23%}, {@code 2.3%} or {@code under 0.1%}. */
    public static String share(double part, double whole) {
        if (part <= 0 || whole <= 0) {
            return "0%";
        }
        BigDecimal exact =
                BigDecimal.valueOf(part).movePointRight(2).divide(BigDecimal.valueOf(whole), MathContext.DECIMAL128);
        if (exact.doubleValue() < 0.1) {
            return "under 0.1%";
        }
        // Each step looks at the rounded value, so that 9.96 is 10% and not 10.0%.
        BigDecimal small =
                exact.round(new MathContext(1, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        if (exact.compareTo(BigDecimal.ONE) < 0 && small.compareTo(BigDecimal.ONE) < 0) {
            return small.toPlainString() + "%";
        }
        BigDecimal tenths = exact.max(BigDecimal.ONE).setScale(1, RoundingMode.HALF_EVEN);
        return (tenths.compareTo(BigDecimal.TEN) < 0
                        ? tenths.toPlainString()
                        : grouped(exact.setScale(0, RoundingMode.HALF_EVEN).longValue()))
                + "%";
    }

    /** Empty where nothing was measured. */
    public static String percent(Efficiency efficiency) {
        return efficiency.percent().isPresent() ? efficiency.percent().getAsInt() + "%" : "";
    }

    /** {@code 1,234.50}, with as many decimals as it has. */
    public static String money(BigDecimal amount) {
        return String.format(Locale.US, "%,." + amount.scale() + "f", amount);
    }

    /** {@code 40 s}, {@code 12 min}, {@code 3.5 h} or {@code 4 days}. */
    public static String duration(long seconds) {
        if (seconds < 90 * 60) {
            return seconds < 90 ? seconds + " s" : Math.round((double) seconds / 60) + " min";
        }
        double hours = (double) seconds / 3600;
        return hours < 48 ? plain(Math.rint(hours * 10) / 10) + " h" : plain(Math.rint(hours / 2.4) / 10) + " days";
    }

    /** {@code 1.5 TiB} */
    public static String bytes(double bytes) {
        int unit = 0;
        double amount = bytes;
        for (; amount >= 1023.95 && unit < UNITS.size() - 1; unit++) {
            amount /= 1024;
        }
        return (unit == 0
                        ? grouped(amount)
                        : BigDecimal.valueOf(amount)
                                .setScale(1, RoundingMode.HALF_EVEN)
                                .toPlainString())
                + " " + UNITS.get(unit);
    }

    /** At most two decimals, and no trailing zeros. */
    public static String plain(double number) {
        return BigDecimal.valueOf(number)
                .setScale(2, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** A bar's length from 0 to 100. Anything above nothing shows. */
    public static int barLength(double part, double whole) {
        return part <= 0 || whole <= 0 ? 0 : (int) Math.max(1, Math.min(100, Math.rint(100 * part / whole)));
    }
}
