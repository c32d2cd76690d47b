package org.corehours.bills;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One fund's lines of a bill.
 *
 * @param isPart whether it has only the lines of one of the fund's several sponsors
 */
public record Statement(
        String number, YearMonth month, String fund, Currency currency, List<BillLine> lines, boolean isPart) {
    public BigDecimal total() {
        return BillLine.total(lines, currency);
    }

    /** What each sponsor may see. A sponsor who shares a fund with others does not see their people. */
    public SortedMap<String, Statement> bySponsor() {
        SortedMap<String, Statement> parts = new TreeMap<>();
        Bill.grouped(lines, BillLine::sponsor)
                .forEach((sponsor, own) -> parts.put(
                        sponsor, new Statement(number, month, fund, currency, own, own.size() < lines.size())));
        return parts;
    }
}
