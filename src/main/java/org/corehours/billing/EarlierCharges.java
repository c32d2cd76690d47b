package org.corehours.billing;

import java.util.Currency;
import java.util.List;
import java.util.Optional;
import org.corehours.usage.MonthUsage;

/** The charge lines that were worked out for hours which only the sums of an earlier release still have. */
public interface EarlierCharges {
    /** The result is empty if no recorded lines fit this usage. */
    Optional<List<Charge>> of(MonthUsage use, Currency currency, boolean isWholeMonth);
}
