package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.corehours.records.JobBlock;
import org.corehours.records.JobRecord;
import org.corehours.records.ReadStatistics;
import org.corehours.records.store.Bytes;
import org.corehours.records.text.Rejection;

/** A block of parsed runs, packed by the day on which they started. */
record StagedBlock(Map<LocalDate, Part> days, List<Rejection> rejections, ReadStatistics statistics) {

    /** The packed runs of one day. */
    static final class Part {
        final Bytes.Sink runs = new Bytes.Sink();
        final StagedDay size = new StagedDay();
    }

    static StagedBlock of(JobBlock block, ImportPlan plan) {
        boolean withNames = plan.has(ImportPlan.Option.LISTS_JOBS);
        Map<LocalDate, Part> days = new HashMap<>();
        for (JobRecord job : block.jobs()) {
            Part part = days.computeIfAbsent(job.run().times().day(), absent -> new Part());
            job.writeTo(part.runs, withNames);
            part.size.add(job.run().times());
        }

        return new StagedBlock(days, block.rejections(), block.statistics());
    }
}
