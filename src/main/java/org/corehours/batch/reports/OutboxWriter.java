package org.corehours.batch.reports;

import java.util.function.Supplier;
import org.corehours.mailing.NewMailing;
import org.corehours.report.data.ReportData;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamWriter;

/** Opens a mailing and fills its outbox. Nothing is sent from there until a later step has sealed it. */
record OutboxWriter(NewMailing mailing, Supplier<ReportData> data) implements ItemStreamWriter<RenderedReport> {
    @Override
    public void open(ExecutionContext context) {
        mailing.open(data.get().fingerprint());
    }

    @Override
    public void write(Chunk<? extends RenderedReport> reports) {
        reports.forEach(report -> mailing.add(report.recipient(), report.letter()));
    }
}
