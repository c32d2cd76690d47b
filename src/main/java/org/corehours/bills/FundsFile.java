package org.corehours.bills;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.corehours.host.Warnings;
import org.corehours.settings.Address;
import org.corehours.sheet.SafeCsv;
import org.corehours.sheet.Sheet;
import org.corehours.sheet.TypedDate;
import org.corehours.text.Controls;

/** The file that says which funds pay for which accounts. */
public final class FundsFile {
    private static final List<String> COLUMNS = List.of("account", "fund", "share", "from", "until", "email");
    private static final Pattern SHARE = Pattern.compile("(\\d{0,3}[.,]?\\d{1,16})\\s?(%?)");

    /** A spreadsheet writes a long number in this way, and its last digits are then lost. */
    private static final Pattern ROUNDED_NUMBER = Pattern.compile("\\d[.,]\\d+E\\+\\d+");

    /** One row of the file. Both months are included. */
    record Entry(
            Sheet.Row row,
            String account,
            BillLine.Share share,
            YearMonth first,
            YearMonth last,
            Optional<Address> email) {}

    private final Optional<Path> file;
    private final List<Entry> entries;

    private FundsFile(Optional<Path> file, List<Entry> entries) {
        this.file = file;
        this.entries = entries;
    }

    /** Without a file, every account is its own fund. */
    public static FundsFile read(Optional<Path> file, Warnings warnings) {
        return new FundsFile(file, file.map(path -> entries(path, warnings)).orElse(List.of()));
    }

    private static List<Entry> entries(Path file, Warnings warnings) {
        Sheet sheet = Sheet.read(file, COLUMNS);
        sheet.warnOfUnknownHeadings(file, COLUMNS, warnings);
        TypedDate dates = sheet.datesIn("from", "until");
        return sheet.rows().stream().map(row -> entry(row, dates)).toList();
    }

    private static Entry entry(Sheet.Row row, TypedDate dates) {
        // The code must be the same when it is read back from a closed bill.
        String fund = row.optional("fund")
                .map(Controls::toQuestionMarks)
                .map(SafeCsv::unguard)
                .orElseThrow(() -> row.error("the fund is empty"));
        if (ROUNDED_NUMBER.matcher(fund).matches()) {
            throw row.error(
                    "the fund \"" + fund + "\" is a number that a spreadsheet has rounded; format the column as text");
        }
        Optional<LocalDate> from = row.optional("from")
                .map(any -> TypedMonth.days(row, "from", dates).first());
        Optional<LocalDate> until = row.optional("until")
                .map(any -> TypedMonth.days(row, "until", dates).last());
        if (from.filter(day -> day.getDayOfMonth() != 1).isPresent()
                || until.filter(day -> day.plusDays(1).getDayOfMonth() != 1).isPresent()) {
            throw row.error(
                    "a fund pays for whole months, so from must be the first day of a month, and until must be the last day of a month");
        }
        Entry entry = new Entry(
                row,
                row.slurmName("account").orElseThrow(() -> row.error("the account is empty")),
                new BillLine.Share(
                        fund,
                        row.optional("share").map(text -> share(row, text)).orElse(BigDecimal.ONE)),
                YearMonth.from(from.orElse(LocalDate.MIN)),
                YearMonth.from(until.orElse(LocalDate.MAX)),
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
        List<Entry> current = entries.stream()
                .filter(entry -> !month.isBefore(entry.first) && !month.isAfter(entry.last))
                .toList();
        Map<String, List<BillLine.Share>> shares = new HashMap<>();
        current.stream()
                .collect(Collectors.groupingBy(Entry::account, LinkedHashMap::new, Collectors.toList()))
                .forEach((account, own) -> shares.put(account, sharesOf(own, month)));
        return new Funds(file, shares);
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

    /** A fund that has ended can still get a credit or a correction, so its latest rows give its addresses. */
    public List<Address> addressesOf(String fund, YearMonth month) {
        Function<Entry, YearMonth> lastUse = entry -> entry.last.isAfter(month) ? month : entry.last;
        TreeMap<YearMonth, List<Entry>> byLastUse = entries.stream()
                .filter(entry -> entry.share.fund().equals(fund) && !month.isBefore(entry.first))
                .collect(Collectors.groupingBy(lastUse, TreeMap::new, Collectors.toList()));
        return byLastUse.descendingMap().values().stream()
                .limit(1)
                .flatMap(List::stream)
                .flatMap(entry -> entry.email.stream())
                .distinct()
                .toList();
    }

    public boolean names(String account) {
        return entries.stream().anyMatch(entry -> entry.account.equals(account));
    }
}
