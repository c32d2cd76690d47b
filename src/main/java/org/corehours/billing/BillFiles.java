package org.corehours.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Controls;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.SafeCsv;
import org.corehours.platform.Sheet;
import org.corehours.platform.StoredCsv;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import tools.jackson.databind.json.JsonMapper;

/** The files of one bill, by their paths within its folder. */
final class BillFiles {
    private static final String LINES = "lines.csv";
    static final String TOTALS = "totals.csv";
    private static final String TOTALS_HEADER = "month, fund, sponsor, amount, currency";
    private static final String STATEMENT = "statement";
    private static final String RATES = "rates.json";
    private static final String TERMS = "terms.json";

    private BillFiles() {}

    /** {@code page} renders a statement. */
    static SortedMap<String, String> of(Bill bill, Function<Statement, String> page) {
        SortedMap<String, String> files = tables(List.of(bill));
        files.put(RATES, json(StoredRates.of(bill.tariff())));
        bill.closing().ifPresent(closing -> files.put(TERMS, json(StoredClosing.of(closing))));
        bill.statements().forEach(statement -> files.put(pathOf(statement), page.apply(statement)));
        return files;
    }

    /** The lines and the totals of some bills. */
    static SortedMap<String, String> tables(List<Bill> bills) {
        return new TreeMap<>(Map.of(LINES, lines(bills), TOTALS, totals(bills, true)));
    }

    static List<String> pathsOf(Bill bill) {
        return Stream.of(
                        Stream.of(LINES, TOTALS, RATES),
                        bill.closing().stream().map(any -> TERMS),
                        bill.byFund().keySet().stream().map(BillFiles::pathOf))
                .flatMap(Function.identity())
                .toList();
    }

    private static String json(Object value) {
        return Controls.escapedInJson(
                JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n");
    }

    static String pathOf(Statement statement) {
        return pathOf(statement.fund());
    }

    private static String pathOf(String fund) {
        return "statements/" + Disk.safeName(fund) + ".html";
    }

    /** The statements of the bill that was last written to this folder. Its totals name them. */
    static List<Path> statementsIn(Path folder) {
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

    private static String lines(List<Bill> bills) {
        return SafeCsv.table(
                List.of((ChargesCsv.HEADER + ", fund, kind, for-month, reason, " + STATEMENT).split(", ")),
                bills.stream().flatMap(bill -> {
                    Map<String, String> numbers =
                            bill.statements().stream().collect(Collectors.toMap(Statement::fund, Statement::number));
                    return bill.lines().stream()
                            .map(line -> Stream.concat(
                                            ChargesCsv.cells(bill.month(), line.charge(), line.sponsor(), line.amount())
                                                    .stream(),
                                            Stream.of(
                                                    line.fund(),
                                                    line.kind(),
                                                    line.forMonth(),
                                                    line.reason(),
                                                    numbers.get(line.fund())))
                                    .toList());
                }));
    }

    /** Releases before 2.0.0 wrote no numbers of statements. */
    private static String totals(List<Bill> bills, boolean withNumbers) {
        List<String> header = List.of((TOTALS_HEADER + (withNumbers ? ", " + STATEMENT : "")).split(", "));
        return SafeCsv.table(
                header,
                bills.stream()
                        .flatMap(bill -> bill.statements().stream())
                        .flatMap(own -> own.bySponsor().entrySet().stream()
                                .map(part -> List.of(
                                                own.month(),
                                                own.fund(),
                                                part.getKey(),
                                                BillLine.total(part.getValue(), own.currency()),
                                                own.currency(),
                                                own.number())
                                        .subList(0, header.size()))));
    }

    /** Fails if the lines do not give the totals, because every later bill builds on them. */
    static Bill read(YearMonth month, Path folder) {
        String totals = new String(contents(folder.resolve(TOTALS)), UTF_8);
        boolean hasTerms = totals.lines().limit(1).anyMatch(header -> header.endsWith(STATEMENT));
        Optional<Bill.Closing> closing = hasTerms
                ? Optional.of(parse(folder.resolve(TERMS), StoredClosing.class, StoredClosing::closing))
                : Optional.empty();
        List<BillLine> lines = StoredCsv.rows(folder.resolve(LINES), contents(folder.resolve(LINES))).stream()
                .map(BillFiles::line)
                .toList();
        Bill bill = parse(
                folder.resolve(RATES),
                StoredRates.class,
                rates -> new Bill(
                        month, rates.tariff(), requireNonNullElse(rates.unfinished(), Map.of()), lines, closing));
        if (!totals(List.of(bill), hasTerms).equals(totals)) {
            throw Failure.badInput(folder + ": " + LINES + " and " + TOTALS
                    + " do not agree, so one of them was changed; restore the folder from a backup");
        }
        return bill;
    }

    private static <S, T> T parse(Path file, Class<S> form, Function<S, T> meaning) {
        byte[] json = contents(file);
        try {
            return meaning.apply(JsonMapper.shared().readValue(json, form));
        } catch (RuntimeException e) {
            throw Failure.badInput(file + " is not as corehours wrote it", e);
        }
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
