package org.corehours.billing;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** What the store and the directory know. A bill is a pure function of this, of the closed bills and of today's settings. */
interface Facts {
    /** Hands over each stored run that touches a month, under Slurm's names. */
    void forEachRun(Terms.Bounds month, Consumer<Run> each);

    /** The sponsor and the parent accounts that the reports give to these hours. */
    Affiliation affiliationOf(Period half, UsageKey key);

    /** Whether a sponsors job has recorded the sponsor of these hours. */
    boolean hasRecordedSponsor(Period half, UsageKey key);

    /** The sponsor of an account itself, and its parents. */
    Affiliation affiliationOf(String account);

    /** Describes an account that neither Slurm nor the store has. */
    Optional<String> unknownAccount(String account);

    /** The days of a closed month whose runs the store has lost. */
    List<Period> lostDays(YearMonth month);

    /** Whether the store knows that it has all runs of a day, on at least one cluster. */
    boolean isRecorded(LocalDate day);

    /** Whether the sums that a release before 2.0.0 stored for a month have more hours than the stored runs. */
    boolean lacksRunsOf(YearMonth month);
}
