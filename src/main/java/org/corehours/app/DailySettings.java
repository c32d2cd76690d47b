package org.corehours.app;

import java.util.Optional;
import org.corehours.settings.Scalars;
import org.corehours.settings.Section;
import org.corehours.settings.Settings;

/**
 * The section {@code daily}. A number of months is 0 if that report is turned off.
 *
 * @param billOn the day of the month from which last month's bill is due. A later day leaves time for late records and credits.
 */
record DailySettings(int sponsorMonths, int userMonths, Optional<Integer> billOn) {
    private static final int LAST_DAY_OF_EVERY_MONTH = 28;

    static DailySettings read(Section root, Settings before) {
        Section daily = root.section("daily");
        Optional<Integer> billOn = daily.value(
                "bill-on",
                "a day of the month from 1 to " + LAST_DAY_OF_EVERY_MONTH,
                text -> Scalars.whole(text, 1, LAST_DAY_OF_EVERY_MONTH));
        if (billOn.isPresent() && root.section("charges").text("currency").isEmpty()) {
            daily.problem("bill-on", "needs charges.currency and charges.rates");
        }
        return new DailySettings(
                daily.whole("sponsor-months", 0, PeriodOptions.MOST_MONTHS, 3),
                daily.whole("user-months", 0, PeriodOptions.MOST_MONTHS, 1),
                billOn);
    }
}
