package org.corehours.billing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.platform.Controls;
import org.corehours.platform.SafeCsv;
import org.corehours.platform.Sheet;
import org.corehours.platform.TypedMonth;
import org.corehours.platform.Warnings;
import org.corehours.settings.Address;

/** The file that says which funds pay for which accounts. */
public final class FundsFile {
    private static final List<String> COLUMNS = List.of("account", "fund", "share", "from", "until", "email");
    private static final Pattern SHARE = Pattern.compile("(\\d{0,3}[.,]?\\d{1,18}(?:[eE][-+]?\\d{1,2})?)\\s?(%?)");

    /** One row of the file. Both months are included. */
    record Entry(
            Sheet.Row row,
            String account,
            BillLine.Share share,
            YearMonth first,
            YearMonth last,
            Optional<Address> email) {
        boolean covers(YearMonth month) {
            return !month.isBefore(first) && !month.isAfter(last);
        }
    }

    private record Payment(String fund, String account) {}

    private final Optional<Path> file;
    private final List<Entry> entries;
    private final Map<Payment, List<Entry>> byFundAndAccount;
    private final Map<String, Set<String>> everNamed;

    private FundsFile(Optional<Path> file, List<Entry> entries) {
        this.file = file;
        this.entries = entries;
        this.byFundAndAccount = entries.stream()
                .collect(Collectors.groupingBy(entry -> new Payment(entry.share.fund(), entry.account)));
        this.everNamed = entries.stream()
                .collect(Collectors.groupingBy(
                        Entry::account, Collectors.mapping(entry -> entry.share.fund(), Collectors.toSet())));
    }

    /** Without a file, every account is its own fund. */
    public static FundsFile read(Optional<Path> file, Warnings warnings) {
        return new FundsFile(file, file.map(path -> entries(path, warnings)).orElse(List.of()));
    }

    private static List<Entry> entries(Path file, Warnings warnings) {
        Sheet sheet = Sheet.read(file, COLUMNS, Sheet.Size.SMALL);
        sheet.warnOfUnknownHeadings(file, COLUMNS, warnings);
        TypedMonth months = sheet.monthsIn("from", "until");
        return sheet.rows().stream().map(row -> entry(row, months)).toList();
    }

    private static Entry entry(Sheet.Row row, TypedMonth months) {
        // The code must be the same when it is read back from a closed bill.
        String fund = row.optional("fund")
                .map(Controls::toQuestionMarks)
                .map(SafeCsv::unguard)
                .orElseThrow(() -> row.error("the fund is empty"));
        Entry entry = new Entry(
                row,
                row.slurmName("account").orElseThrow(() -> row.error("the account is empty")),
                new BillLine.Share(
                        fund,
                        row.optional("share").map(text -> share(row, text)).orElse(BigDecimal.ONE)),
                row.optional("from").isPresent() ? row.month("from", months::first) : YearMonth.from(LocalDate.MIN),
                row.optional("until").isPresent() ? row.month("until", months::last) : YearMonth.from(LocalDate.MAX),
                row.optional("email")
                        .map(text -> Address.ifUsable(text)
                                .orElseThrow(() -> row.error("the email \"" + text + "\" is not one mail address"))));
        if (entry.last.isBefore(entry.first)) {
            throw row.error("until is before from");
        }
        return entry;
    }

    private static BigDecimal share(Sheet.Row row, String text) {
        return Optional.of(SHARE.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC)))
                .filter(Matcher::matches)
                .map(parts -> new BigDecimal(parts.group(1).replace(',', '.'))
                        .movePointLeft(parts.group(2).isEmpty() ? 0 : 2))
                .filter(share -> share.compareTo(BigDecimal.ONE) <= 0)
                .orElseThrow(() -> row.error("the share \"" + text + "\" is not one such as 25% or 0.25"));
    }

    /** The funds of one month. It fails if an account's shares in that month do not add up to 100%. */
    public Funds in(YearMonth month) {
        List<Entry> current =
                entries.stream().filter(entry -> entry.covers(month)).toList();
        Map<String, List<BillLine.Share>> shares = new HashMap<>();
        current.stream()
                .collect(Collectors.groupingBy(Entry::account, LinkedHashMap::new, Collectors.toList()))
                .forEach((account, own) -> shares.put(account, sharesOf(own, month)));
        return new Funds(file, shares, everNamed);
    }

    private static List<BillLine.Share> sharesOf(List<Entry> own, YearMonth month) {
        Map<String, BigDecimal> weights = new LinkedHashMap<>();
        own.forEach(entry -> weights.merge(entry.share.fund(), entry.share.weight(), BigDecimal::add));
        BigDecimal sum = weights.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        // A spreadsheet saves a third with 15 digits, and three of those must count as 100%.
        if (sum.setScale(12, RoundingMode.HALF_EVEN).compareTo(BigDecimal.ONE) != 0) {
            throw own.get(0)
                    .row
                    .error("the shares of " + own.get(0).account + " in " + month + " add up to "
                            + sum.movePointRight(2).stripTrailingZeros().toPlainString()
                            + "%, and must add up to 100% (see line "
                            + own.stream()
                                    .map(entry -> Long.toString(entry.row.line()))
                                    .collect(Collectors.joining(", line "))
                            + ")");
        }
        return weights.entrySet().stream()
                .filter(fund -> fund.getValue().signum() > 0)
                .map(fund -> new BillLine.Share(fund.getKey(), fund.getValue()))
                .toList();
    }

    /**
     * The addresses in the rows by which a fund paid for an account in the month {@code used}. {@code lineage} is that account and its
     * parents, nearest first. A fund that has ended can still get a correction, so its latest rows up to the bill's month count.
     */
    List<Address> addressesOf(String fund, List<String> lineage, YearMonth used, YearMonth billed) {
        Function<Entry, YearMonth> lastUse = entry -> entry.last.isAfter(billed) ? billed : entry.last;
        return lineage.stream()
                .map(account ->
                        byFundAndAccount
                                .getOrDefault(new Payment(fund, account.toLowerCase(Locale.ROOT)), List.of())
                                .stream()
                                .filter(entry -> !billed.isBefore(entry.first))
                                .toList())
                .filter(rows -> !rows.isEmpty())
                .min(Comparator.comparing(rows -> rows.stream().noneMatch(entry -> entry.covers(used))))
                .stream()
                .map(rows -> rows.stream().collect(Collectors.groupingBy(lastUse, TreeMap::new, Collectors.toList())))
                .flatMap(byLastUse -> byLastUse.lastEntry().getValue().stream())
                .flatMap(entry -> entry.email.stream())
                .distinct()
                .toList();
    }
}
