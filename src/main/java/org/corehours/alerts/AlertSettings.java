package org.corehours.alerts;

import java.util.List;
import org.corehours.settings.Scalars;
import org.corehours.settings.Section;

/**
 * When {@code corehours watch} raises an alert.
 *
 * @param levels shares of an allocation
 * @param expiryDays days before an allocation's last day
 * @param storage the share of a project's quota
 */
public record AlertSettings(List<Double> levels, List<Integer> expiryDays, double storage, boolean findings) {
    private static final int HIGHEST_LEVEL = 10;
    private static final int MOST_DAYS = 366;

    public static AlertSettings read(Section alerts) {
        return new AlertSettings(
                alerts.valuesOr(
                        List.of(0.8, 1.0),
                        "levels",
                        "a share such as 0.8, above 0 and at most " + HIGHEST_LEVEL,
                        AlertSettings::level),
                alerts.valuesOr(
                        List.of(30, 7),
                        "expiry-days",
                        "a number of days from 0 to " + MOST_DAYS,
                        text -> Scalars.whole(text, 0, MOST_DAYS)),
                alerts.share("storage", 0.9),
                alerts.flag("findings", false));
    }

    private static double level(String text) {
        double level = Scalars.number(text, HIGHEST_LEVEL);
        if (level == 0) {
            throw new IllegalArgumentException();
        }
        return level;
    }
}
