package org.corehours.energy;

import java.util.List;
import org.corehours.usage.Period;

/** The energy that an earlier release recorded with its sums. */
public interface EarlierEnergy {
    List<RecordedEnergy> in(Period half);
}
