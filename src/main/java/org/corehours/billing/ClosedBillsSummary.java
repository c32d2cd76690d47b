package org.corehours.billing;

import java.time.YearMonth;
import java.util.List;
import org.corehours.launch.Request;
import org.corehours.mail.Templates;
import org.corehours.platform.Console;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;

/** {@code corehours bill --start --end}: what each fund has paid on the closed bills of some months. */
public record ClosedBillsSummary(Settings settings, ClosedBills closed, Request.Output output, Host host) {
    public void print(List<YearMonth> months) {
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
            Templates templates = new Templates(settings, new Warnings(console));
            host.out()
                    .print(new BillRenderer(templates, settings.site().name(), "", NetId::toString)
                            .summary(bills, months));
            host.out().flush();
        }
    }
}
