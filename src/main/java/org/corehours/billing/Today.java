package org.corehours.billing;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.function.Function;
import org.corehours.usage.ClusterRules;

/**
 * The settings and the files of the day on which a bill is made.
 *
 * @param funds gives the funds that the funds file has for a month
 */
public record Today(
        LocalDate date,
        ZoneId zone,
        Tariff tariff,
        ClusterRules names,
        Function<YearMonth, Funds> funds,
        Adjustments adjustments) {}
