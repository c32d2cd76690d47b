package org.corehours.batch.reports;

import java.util.function.Supplier;
import org.corehours.report.data.Recipient;
import org.corehours.report.data.ReportData;
import org.corehours.report.template.ReportRenderer;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Renders a recipient's report. */
record ReportProcessor(ReportRenderer renderer, Supplier<ReportData> data)
        implements ItemProcessor<Recipient, RenderedReport> {
    @Override
    public RenderedReport process(Recipient recipient) {
        return new RenderedReport(recipient, renderer.letter(data.get(), recipient));
    }
}
