package org.corehours.ledger;

/** What is known about one day of one cluster. {@link ServiceCalendar} holds the rule. */
public enum DayState {
    /** The input or the history has the day. The cluster may have been idle. */
    RECORDED,
    /** The cluster did not exist yet, was retired, or was shut down. A figure with such days needs no remark. */
    NOT_IN_SERVICE,
    /** Nothing says what happened. A figure with such days is a lower bound. */
    MISSING
}
