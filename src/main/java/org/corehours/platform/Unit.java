package org.corehours.platform;

import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a number counts, with the signs that people write for it before or after the number. */
public record Unit(String name, List<String> signs) {
    public static final Unit NONE = new Unit("plain digits", List.of());
    public static final Unit HOURS = new Unit("hours", List.of("h", "hr", "hrs", "hour", "hours"));

    /** A sign may stand inside or outside the brackets or the minus, as in ($5), $(5), -$5 and $-5. */
    private static final Pattern SIGN_BESIDE_NUMBER =
            Pattern.compile("([-+\\u2212(]?) *([\\p{L}\\p{Sc}]+)\\.?(?: +|(?<!\\p{Sc}\\.))([-+\\u2212(]?) *([\\d.,].*)"
                    + "|(.*\\d[-)]?) *([\\p{L}\\p{Sc}]+)\\.? *([-)]?)");

    /** Java knows only the signs that are used in the United States, unless it has the data of other countries. */
    private static final Map<String, List<String>> CURRENCIES_BY_LOCAL_SIGN = Map.of(
            "$", List.of("ARS", "AUD", "CAD", "CLP", "COP", "HKD", "MXN", "NZD", "SGD", "TWD"),
            "US$", List.of("USD"),
            "kr", List.of("DKK", "ISK", "NOK", "SEK"),
            "¥", List.of("CNY"),
            "Fr", List.of("CHF"),
            "Ft", List.of("HUF"),
            "Kč", List.of("CZK"),
            "R", List.of("ZAR"),
            "zł", List.of("PLN"));

    public static Unit of(Currency currency) {
        String code = currency.getCurrencyCode();
        return new Unit(
                code,
                Stream.concat(
                                Stream.of(code, currency.getSymbol(Locale.US)),
                                CURRENCIES_BY_LOCAL_SIGN.keySet().stream()
                                        .filter(sign -> CURRENCIES_BY_LOCAL_SIGN
                                                .getOrDefault(sign, List.of())
                                                .contains(code)))
                        .toList());
    }

    /** A cell as a number and a sign. The sign is empty if the cell has none. */
    record Marked(String number, String sign) {
        /** Normalising turns no-break spaces and full-width characters into ordinary ones. */
        static Marked of(String cell) {
            String text = Normalizer.normalize(cell, Normalizer.Form.NFKC);
            Matcher parts = SIGN_BESIDE_NUMBER.matcher(text);
            if (!parts.matches()) {
                return new Marked(text, "");
            }
            return parts.group(2) != null
                    ? new Marked(parts.group(1) + parts.group(3) + parts.group(4), parts.group(2))
                    : new Marked(parts.group(5) + parts.group(7), parts.group(6));
        }

        boolean isPlainOrMoney() {
            return sign.isEmpty()
                    || sign.matches(".*\\p{Sc}")
                    || CURRENCIES_BY_LOCAL_SIGN.containsKey(sign)
                    || Currency.getAvailableCurrencies().stream()
                            .map(Currency::getCurrencyCode)
                            .anyMatch(sign::equals);
        }
    }

    /**
     * Returns the number without this unit's sign. Any other sign throws a NumberFormatException, whose message is
     * written to follow the cell in a sentence.
     */
    public String removeFrom(String cell) {
        Marked marked = Marked.of(cell);
        if (!marked.sign().isEmpty() && signs.stream().noneMatch(marked.sign()::equalsIgnoreCase)) {
            throw new NumberFormatException("is not a number in " + name);
        }
        return marked.number();
    }
}
