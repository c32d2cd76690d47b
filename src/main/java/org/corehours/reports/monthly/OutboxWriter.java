package org.corehours.reports.monthly;

import java.util.List;
import org.corehours.launch.Mode;
import org.corehours.launch.Request;
import org.corehours.mail.NewMailing;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamWriter;

/** Opens a mailing and fills its outbox, if the command sends. Nothing is sent from there until a later step has sealed it. */
record OutboxWriter(Request request, NewMailing mailing, ReportData data) implements ItemStreamWriter<RenderedReport> {
    @Override
    public void open(ExecutionContext context) {
        if (request.mode().sends()) {
            mailing.open(data.fingerprint());
        }
    }

    @Override
    public void write(Chunk<? extends RenderedReport> reports) {
        for (RenderedReport report : reports) {
            Recipient reader = report.recipient();
            if (mailing.isOpen() && reader.getsMail()) {
                mailing.add(
                        reader.netid(),
                        request.delivery().to().or(reader::address),
                        request.mode() == Mode.EMAIL ? reader.copies() : List.of(),
                        reader.ranJobs(),
                        reader.figures().fingerprint(),
                        report.letter());
            }
        }
    }
}
