package org.corehours.cli;

import java.time.YearMonth;
import java.util.List;
import org.corehours.archive.BillFiles;
import org.corehours.archive.ClosedBills;
import org.corehours.bills.Bill;
import org.corehours.disk.Disk;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.host.Host;
import org.corehours.host.Warnings;
import org.corehours.report.template.Templates;
import org.corehours.request.ReportRequest;
import org.corehours.settings.Settings;
import org.corehours.statement.BillRenderer;
import org.corehours.usage.NetId;

/** {@code corehours bill --start --end}: what each fund has paid on the closed bills of some months. */
record ClosedBillsSummary(Settings settings, ClosedBills closed, ReportRequest.Output output, Host host) {
    void print(List<YearMonth> months) {
        Console console = new Console(host, output.quiet());
        List<Bill> bills =
                months.stream().flatMap(month -> closed.find(month).stream()).toList();
        if (bills.isEmpty()) {
            throw Failure.badInput(closed.folder() + " has no closed bill from " + months.get(0) + " to "
                    + months.get(months.size() - 1));
        }
        output.folder().ifPresent(out -> {
            // Statements of an earlier preview must not pass for those of these bills.
            BillFiles.statementsIn(out).forEach(Disk::delete);
            BillFiles.tables(bills).forEach((path, text) -> Disk.write(out.resolve(path), text));
        });
        if (!output.quiet()) {
            Templates templates = new Templates(settings.mail(), new Warnings(console));
            host.out()
                    .print(new BillRenderer(templates, settings.site().name(), "", NetId::toString)
                            .summary(bills, months));
            host.out().flush();
        }
    }
}
