package org.corehours.settings;

/** The limits beyond which a mailing is refused. */
public record SafeguardSettings(
        int minRows, double maxRejected, double maxUnsponsored, int maxGapDays, int maxDaysLate, int minDaysBetween) {

    static SafeguardSettings read(Section section) {
        int any = Integer.MAX_VALUE;
        return new SafeguardSettings(
                section.whole("min-rows", 0, any, 1),
                section.share("max-rejected", 0.01),
                section.share("max-unsponsored", 0.2),
                section.whole("max-gap-days", 0, any, 3),
                section.whole("max-days-late", 0, any, 6),
                section.whole("min-days-between", 0, any, 7));
    }
}
