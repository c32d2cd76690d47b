package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.corehours.billing.Charge;
import org.corehours.bills.Bill;
import org.corehours.bills.BillLine;
import org.corehours.bills.Statement;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.corehours.sheet.Sheet;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/** The files of one bill, by their paths within its folder. */
public final class BillFiles {
    private static final String LINES = "lines.csv";
    public static final String TOTALS = "totals.csv";
    private static final String TOTALS_HEADER = "month, fund, sponsor, amount, currency";
    private static final String RATES = "rates.json";

    private BillFiles() {}

    /** {@code page} renders a statement. */
    public static SortedMap<String, String> of(Bill bill, Function<Statement, String> page) {
        SortedMap<String, String> files =
                new TreeMap<>(Map.of(LINES, lines(bill), TOTALS, totals(bill), RATES, StoredRates.json(bill)));
        bill.statements().forEach(statement -> files.put(pathOf(statement), page.apply(statement)));
        return files;
    }

    public static String pathOf(Statement statement) {
        return pathOf(statement.fund());
    }

    private static String pathOf(String fund) {
        return "statements/" + Disk.safeName(fund) + ".html";
    }

    /** The statements of the bill that was last written to this folder. Its totals name them. */
    public static List<Path> statementsIn(Path folder) {
        Path totals = folder.resolve(TOTALS);
        try {
            return StoredCsv.rows(totals, contents(totals), List.of(TOTALS_HEADER.split(", "))).stream()
                    .map(row -> folder.resolve(pathOf(StoredCsv.text(row, "fund"))))
                    .filter(Files::isRegularFile)
                    .toList();
        } catch (Failure missingOrForeign) {
            return List.of();
        }
    }

    private static String lines(Bill bill) {
        return SideTable.of(
                        "lines",
                        ChargesCsv.HEADER + ", fund, kind, for-month, reason",
                        bill.lines(),
                        line -> Stream.concat(
                                        ChargesCsv.cells(bill.month(), line.charge(), line.sponsor(), line.amount())
                                                .stream(),
                                        Stream.of(line.fund(), line.kind(), line.forMonth(), line.reason()))
                                .toList())
                .text();
    }

    private static String totals(Bill bill) {
        return SideTable.of(
                        "totals",
                        TOTALS_HEADER,
                        bill.totals(),
                        total -> List.of(bill.month(), total.fund(), total.sponsor(), total.amount(), bill.currency()))
                .text();
    }

    /** Fails if the lines do not give the totals, because every later bill builds on them. */
    static Bill read(YearMonth month, Path folder) {
        Bill bill = StoredRates.parse(
                folder.resolve(RATES),
                contents(folder.resolve(RATES)),
                month,
                StoredCsv.rows(folder.resolve(LINES), contents(folder.resolve(LINES))).stream()
                        .map(BillFiles::line)
                        .toList());
        if (!totals(bill).equals(new String(contents(folder.resolve(TOTALS)), UTF_8))) {
            throw Failure.badInput(folder + ": " + LINES + " and " + TOTALS
                    + " do not agree, so one of them was changed; restore the folder from a backup");
        }
        return bill;
    }

    static byte[] contents(Path file) {
        return Disk.contents(file)
                .orElseThrow(() -> Failure.badInput(file + " is missing from a closed bill; restore it from a backup"));
    }

    private static BillLine line(Sheet.Row row) {
        try {
            Charge charge = ChargesCsv.parse(row, "for-month");
            String sponsor = StoredCsv.text(row, "sponsor");
            Optional<Party> party = Optional.of(sponsor)
                    .filter(id -> !id.isEmpty())
                    .map(id -> id.equals(charge.key().account()) ? Party.account(id) : Party.person(NetId.of(id)));
            return new BillLine(
                    charge.of(charge.key(), new Affiliation(party, "", List.of())),
                    sponsor,
                    StoredCsv.text(row, "fund"),
                    BillLine.Kind.valueOf(row.required("kind").toUpperCase(Locale.ROOT)),
                    row.get("amount").map(BigDecimal::new),
                    StoredCsv.text(row, "reason"));
        } catch (IllegalArgumentException e) {
            throw row.error("the line is not as corehours wrote it");
        }
    }
}
