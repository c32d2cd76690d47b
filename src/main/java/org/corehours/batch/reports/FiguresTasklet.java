package org.corehours.batch.reports;

import java.util.function.Supplier;
import org.corehours.batch.CountingTasklet;
import org.corehours.batch.JobValue;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.mailing.Revision;
import org.corehours.people.Directory;
import org.corehours.report.data.Audience;
import org.corehours.report.data.PeriodFigures;
import org.corehours.report.data.PeriodFiguresBuilder;
import org.corehours.report.data.ReportData;
import org.corehours.report.data.ReportDataBuilder;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.storage.Storage;

/** Works out everything that the reports show: tables, trends, findings, allocations, charges and storage. */
record FiguresTasklet(
        ReportRequest request,
        Settings settings,
        Host host,
        Revision revision,
        Directory directory,
        PeriodFiguresBuilder periodFigures,
        Supplier<ExportTotals> totals,
        Supplier<Ledger> ledger,
        JobValue<ReportData> data,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        Audience audience = Audience.of(request.type());
        Storage storage = audience.isAboutGroups() && Storage.isWanted(settings.storage()) ? storage() : Storage.NONE;

        PeriodFigures figures = periodFigures.build(ledger.get(), totals.get(), audience.isAboutGroups());
        data.set(new ReportDataBuilder(
                        audience, settings, directory, request.basePath().archive(), warnings)
                .build(ledger.get(), totals.get(), figures, storage, revision.earlierReaders()));
        return new Counts(figures.table().rows().size(), data.get().recipients().size());
    }

    /** If today's quotas cannot be read, the reports go out without them. */
    private Storage storage() {
        return Storage.today(settings.storage(), host.environment(), directory, warnings, "the reports");
    }
}
