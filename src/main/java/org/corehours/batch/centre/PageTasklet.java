package org.corehours.batch.centre;

import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.corehours.archive.UsageCsv;
import org.corehours.batch.CountingTasklet;
import org.corehours.centre.Capacities;
import org.corehours.centre.CentreFigures;
import org.corehours.centre.CentreRenderer;
import org.corehours.disk.Disk;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.ingest.ExportTotals;
import org.corehours.ledger.Ledger;
import org.corehours.mailing.NewMailing;
import org.corehours.mailing.Revision;
import org.corehours.people.Directory;
import org.corehours.report.data.PeriodFigures;
import org.corehours.report.data.PeriodFiguresBuilder;
import org.corehours.report.template.Templates;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.Guard;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;

/** Renders the centre's report. As asked, it prints the report, writes it to {@code --out} and puts it in the outbox. */
record PageTasklet(
        ReportRequest request,
        Settings settings,
        Host host,
        Revision revision,
        Directory directory,
        PeriodFiguresBuilder periodFigures,
        Templates templates,
        Supplier<ExportTotals> totals,
        Supplier<Ledger> ledger,
        Supplier<Capacities> capacities,
        NewMailing mailing,
        Guard guard,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        PeriodFigures tables = periodFigures.build(ledger.get(), totals.get(), true);
        CentreRenderer.Rendered report = render(tables);
        request.output().folder().ifPresent(out -> {
            Disk.write(out.resolve("usage.csv"), UsageCsv.of(tables.table().rows()));
            tables.sideTables().forEach(table -> table.writeInto(out));
            report.files().forEach((name, text) -> Disk.write(out.resolve(name), text));
        });
        if (!request.output().quiet()) {
            host.out().print(report.summary());
            host.out().flush();
        }
        if (request.mode().sends()) {
            mailing.open(report.fingerprint());
            Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            for (Address director : settings.mail().directors()) {
                if (taken.add(director.mailbox())) {
                    mailing.add(director, report.letter());
                }
            }
        }
        return new Counts(tables.table().rows().size(), 1);
    }

    private CentreRenderer.Rendered render(PeriodFigures tables) {
        CentreFigures figures = new CentreFigures(
                tables, ledger.get(), directory, capacities.get(), host.clock().instant());
        capacities
                .get()
                .failure()
                .filter(any -> figures.lacksCapacity())
                .ifPresent(reason -> warnings.add(
                        "utilisation is left out where clusters.NAME.cpus and .gpus are not set: " + reason));
        return new CentreRenderer(templates)
                .render(
                        figures,
                        new CentreRenderer.Heading(
                                settings.site().name(),
                                revision.isMarkedCorrected()
                                        || request.delivery().reissue(),
                                request.delivery().note().orElse(""),
                                guard.hasObjected(Safeguard.PRIVATE_DATA)));
    }
}
