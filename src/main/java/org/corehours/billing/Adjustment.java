package org.corehours.billing;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Controls;
import org.corehours.platform.Sheet;
import org.corehours.platform.TypedMonth;
import org.corehours.platform.TypedNumber;
import org.corehours.platform.Unit;
import org.corehours.platform.Warnings;
import org.corehours.usage.ClusterRules;

/** One row of the adjustments file: an amount, or a job that is to be credited. */
public sealed interface Adjustment {
    List<String> COLUMNS = List.of("month", "account", "reason", "amount", "job", "cluster");

    Sheet.Row row();

    /** The month on whose bill it goes. */
    YearMonth month();

    /** The amount is negative for a credit. */
    record Amount(Sheet.Row row, YearMonth month, String account, String reason, BigDecimal amount)
            implements Adjustment {
        static final String ITEM = "adjustment";
    }

    /** The id of an array stands for all its tasks, and that of a heterogeneous job for all its components. */
    record Job(
            Sheet.Row row,
            YearMonth month,
            Optional<String> account,
            String reason,
            String id,
            Optional<String> cluster)
            implements Adjustment {
        static final String ITEM = "job:";

        boolean names(String otherCluster, String runId) {
            return cluster.map(otherCluster::equalsIgnoreCase).orElse(true) && Refund.means(id, runId);
        }

        boolean allows(String otherAccount) {
            return account.map(otherAccount::equalsIgnoreCase).orElse(true);
        }

        boolean isCreditedBy(BillLine line) {
            return line.isRefund()
                    && names(line.key().cluster(), line.refundedRun())
                    && allows(line.key().account());
        }
    }

    static List<Adjustment> read(Path file, Currency currency, ClusterRules clusters, Warnings warnings) {
        Sheet sheet = Sheet.read(file, COLUMNS, Sheet.Size.SMALL);
        sheet.warnOfUnknownHeadings(file, COLUMNS, warnings);
        TypedMonth months = sheet.monthsIn("month");
        TypedNumber amounts = sheet.numbersIn("amount", Unit.of(currency));
        return sheet.rows().stream()
                .map(row -> {
                    YearMonth month = row.month("month", months::containing);
                    if (row.optional("amount").isPresent()
                            == row.optional("job").isPresent()) {
                        throw row.error("the row needs either an amount or a job, and not both");
                    }
                    return row.optional("job").isPresent()
                            ? job(row, month, clusters)
                            : amount(row, month, row.decimal("amount", amounts), currency);
                })
                .toList();
    }

    /** A cell of a spreadsheet may have several lines, and a line of a bill has only one. */
    private static String reason(Sheet.Row row) {
        return Controls.toSpaces(row.required("reason"));
    }

    private static Adjustment job(Sheet.Row row, YearMonth month, ClusterRules clusters) {
        String id = Optional.of(row.required("job"))
                .filter(typed -> typed.matches("\\d+[_+]\\d+"))
                .orElseGet(() -> row.number("job").orElseThrow().toString());
        return new Job(
                row,
                month,
                row.slurmName("account"),
                reason(row),
                id,
                row.slurmName("cluster").map(clusters::name));
    }

    private static Adjustment amount(Sheet.Row row, YearMonth month, BigDecimal amount, Currency currency) {
        if (amount.stripTrailingZeros().scale() > currency.getDefaultFractionDigits()) {
            throw row.error("the amount " + row.required("amount") + " has more decimals than " + currency + " has");
        }
        return new Amount(
                row,
                month,
                row.slurmName("account").orElseThrow(() -> row.error("the account is empty")),
                reason(row),
                amount);
    }
}
