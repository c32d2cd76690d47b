package org.corehours.usage;

/**
 * How one cluster's runs touch one day.
 *
 * @param brief how many runs both began and ended on the day. An export of other days cannot contain such a run.
 */
public record DayActivity(boolean running, long started, boolean ended, long brief) {

    static final DayActivity NONE = new DayActivity(false, 0, false, 0);
}
