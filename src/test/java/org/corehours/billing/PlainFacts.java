package org.corehours.billing;

import java.time.LocalDate;
import java.time.YearMonth;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/** The facts of a site whose store has every day, and which has sent no report. */
interface PlainFacts extends Facts {
    @Override
    default boolean hasRecordedSponsor(Period half, UsageKey key) {
        return false;
    }

    @Override
    default Affiliation affiliationOf(String account) {
        return Affiliation.NONE;
    }

    @Override
    default boolean isRecorded(LocalDate day) {
        return true;
    }

    @Override
    default boolean lacksRunsOf(YearMonth month) {
        return false;
    }
}
