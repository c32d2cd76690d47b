package org.corehours.billing;

import static org.corehours.platform.Language.NUMBERS;

import java.util.Currency;
import java.util.List;

/**
 * The sum of some lines of charges.csv, written for a reader.
 *
 * @param currency is empty if there are no lines.
 * @param amount is empty if no line has an amount. That does not mean that the hours are free.
 * @param incomplete says that at least one line has no amount.
 */
public record ChargeSum(String currency, String amount, boolean incomplete) {
    public static ChargeSum of(List<Charge> lines) {
        if (lines.isEmpty()) {
            return new ChargeSum("", "", false);
        }
        Currency currency = lines.get(0).currency();
        long unpriced = lines.stream().filter(line -> line.amount().isEmpty()).count();
        return new ChargeSum(
                currency.getCurrencyCode(),
                unpriced == lines.size() ? "" : NUMBERS.money(Charge.total(lines, currency)),
                unpriced > 0);
    }
}
