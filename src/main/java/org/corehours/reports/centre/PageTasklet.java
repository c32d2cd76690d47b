package org.corehours.reports.centre;

import java.util.Set;
import java.util.TreeSet;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Guard;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.UsageCsv;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.mail.MailSettings;
import org.corehours.mail.NewMailing;
import org.corehours.mail.Revision;
import org.corehours.mail.Templates;
import org.corehours.people.Directory;
import org.corehours.platform.Disk;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.reports.PeriodFigures;
import org.corehours.reports.PeriodFiguresBuilder;
import org.corehours.settings.Address;
import org.corehours.settings.Settings;

/** Renders the centre's report. As asked, it prints the report, writes it to {@code --out} and puts it in the outbox. */
@JobScoped
record PageTasklet(
        Request request,
        Settings settings,
        Host host,
        Revision revision,
        Directory directory,
        PeriodFiguresBuilder periodFigures,
        Templates templates,
        RunTotals totals,
        Ledger ledger,
        Capacities capacities,
        NewMailing mailing,
        Guard guard,
        Warnings warnings)
        implements CountingTasklet {
    @Override
    public Counts run() {
        PeriodFigures tables = periodFigures.build(ledger, totals, true);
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
            for (Address director : settings.get(MailSettings.class).directors()) {
                if (taken.add(director.mailbox())) {
                    mailing.add(director, report.letter());
                }
            }
        }
        return new Counts(tables.table().rows().size(), 1);
    }

    private CentreRenderer.Rendered render(PeriodFigures tables) {
        CentreFigures figures = new CentreFigures(
                tables, ledger, directory, capacities, host.clock().instant());
        if (figures.lacksCapacity()) {
            capacities
                    .failure()
                    .ifPresent(reason -> warnings.add(
                            "utilisation is left out where clusters.NAME.cpus and .gpus state no total: " + reason));
        }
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
