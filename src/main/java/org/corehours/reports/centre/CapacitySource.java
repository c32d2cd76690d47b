package org.corehours.reports.centre;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.launch.Request;
import org.corehours.ledger.ingest.Input;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.slurm.Sreport;
import org.corehours.usage.Period;

/** Asks sreport about each month, unless the jobs come from {@code --input}. If sreport fails, the page goes without it. */
record CapacitySource(Request request, Settings settings, Host host, Input input) {
    /** The step gives up early, because each failed call may have waited for its whole time limit. */
    private static final int MOST_FAILURES_IN_A_ROW = 2;

    Capacities ask() {
        if (!input.callsSacct()) {
            return Capacities.NOT_ASKED;
        }
        Sreport sreport = new Sreport(settings.accounting(), host);
        List<Period> months = request.period().calendarMonths();
        Map<Period, List<Sreport.Capacity>> answers = new HashMap<>();
        Optional<String> failure = Optional.empty();
        int failedInARow = 0;
        for (int at = 0; at < months.size() && failedInARow < MOST_FAILURES_IN_A_ROW; at++) {
            try {
                answers.put(months.get(at), sreport.capacities(months.get(at)));
                failedInARow = 0;
            } catch (Failure e) {
                host.stop().check();
                failure = Optional.of(Failure.reason(e));
                failedInARow++;
            }
        }
        return new Capacities(true, answers, failure);
    }
}
