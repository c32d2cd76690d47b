package org.corehours.jobs;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.billing.JobCosts;
import org.corehours.platform.SafeCsv;
import org.corehours.usage.Amounts;
import org.corehours.usage.CountedRun;
import org.corehours.usage.CountingRules;
import org.corehours.usage.EndState;
import org.corehours.usage.Measure;
import org.corehours.usage.Run;
import org.corehours.usage.Totals;
import org.corehours.usage.UsageKey;

/** Writes one CSV row for each run. Names and efficiencies are written as in the usage table. */
record RunCsv(CountingRules rules, Census census) {
    static String heading(boolean withCosts) {
        return SafeCsv.line(Stream.concat(
                        Stream.of(
                                "cluster",
                                "jobid",
                                "netid",
                                "sponsor",
                                "account",
                                "partition",
                                "state",
                                "start",
                                "end",
                                Measure.CPU.column(),
                                Measure.GPU.column(),
                                Measure.BILLING.column(),
                                "cpu-eff",
                                "gpu-eff",
                                "mem-eff",
                                "wait-seconds",
                                "limit-used",
                                "not-measured"),
                        withCosts ? Stream.of("cost", "currency") : Stream.empty())
                .toList());
    }

    String row(Census.Part part, Optional<JobCosts.Cost> cost) {
        CountedRun counted = part.counted();
        UsageKey key = counted.key();
        Run run = counted.run();
        Amounts held = counted.part().amounts();
        Totals use = new Totals();
        use.add(counted);
        List<Object> cells = new ArrayList<>(List.of(
                key.cluster(),
                run.id(),
                census.spelling(key.netid()).toString(),
                part.sponsor(),
                key.account(),
                key.partition(),
                Cells.state(run),
                time(run.begin()),
                run.endState() == EndState.RUNNING ? "" : time(run.finish()),
                held.cpu(),
                held.gpu(),
                census.hasBilling() ? held.cell(Measure.BILLING) : "",
                Cells.percent(use.cpu()),
                run.gpus() > 0 ? Cells.percent(use.gpu()) : "N/A",
                Cells.percent(use.memory()),
                run.waited() < 0 ? "" : Long.toString(run.waited()),
                Cells.limitUsed(run),
                StringUtils.join(Unmeasured.of(counted, rules), "; ")));
        cost.ifPresent(own -> cells.addAll(
                List.of(own.rounded().map(BigDecimal::toPlainString).orElse(""), own.currency())));
        return SafeCsv.line(cells);
    }

    /** The time includes its offset, because one hour occurs twice when the clocks go back. */
    private String time(long second) {
        OffsetDateTime time = OffsetDateTime.ofInstant(Instant.ofEpochSecond(second), rules.zone());
        // This is much faster than a DateTimeFormatter, but it leaves out a second of 0.
        return time.toLocalDateTime() + (time.getSecond() == 0 ? ":00" : "") + time.getOffset();
    }
}
