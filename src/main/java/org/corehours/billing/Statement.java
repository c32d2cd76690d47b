package org.corehours.billing;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * One fund's lines of a bill.
 *
 * @param issued is empty for a bill of a release before 2.0.0
 * @param shares the part of each account that the fund pays, from 0 to 1, where that is known
 * @param isPart whether it has only the lines that one of the fund's several readers may see
 */
record Statement(
        String number,
        YearMonth month,
        Optional<LocalDate> issued,
        String fund,
        Currency currency,
        Map<String, BigDecimal> shares,
        List<BillLine> lines,
        boolean isPart) {
    BigDecimal total() {
        return BillLine.total(lines, currency);
    }

    SortedMap<String, List<BillLine>> bySponsor() {
        return Bill.grouped(lines, BillLine::sponsor);
    }

    Statement only(List<BillLine> some) {
        return new Statement(number, month, issued, fund, currency, shares, some, some.size() < lines.size());
    }
}
