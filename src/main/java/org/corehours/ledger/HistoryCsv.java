package org.corehours.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.platform.SafeCsv;
import org.corehours.platform.Sheet;
import org.corehours.platform.StoredCsv;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Amounts;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.UsageKey;

/**
 * Reads and writes a half month's rows as CSV. Reading is strict, because a file that a spreadsheet has saved may have
 * lost digits.
 */
public final class HistoryCsv {
    private static final List<String> KEY_COLUMNS =
            List.of("cluster", "partition", "netid", "account", "sponsor", "sponsor-kind", "jobs");

    /** Every release has written these measures. A later measure counts as not recorded if a file or row lacks it. */
    private static final Set<Measure> ALWAYS_RECORDED = EnumSet.of(Measure.CPU, Measure.GPU);

    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");

    private HistoryCsv() {}

    static byte[] write(List<HistoryRow> rows) {
        List<String> header = Stream.concat(
                        KEY_COLUMNS.stream(), Stream.of(Measure.values()).map(Measure::column))
                .toList();
        return SafeCsv.table(header, rows.stream().map(HistoryCsv::cells)).getBytes(UTF_8);
    }

    private static List<Object> cells(HistoryRow row) {
        UsageKey key = row.key();
        List<Object> cells = new ArrayList<>(List.of(
                key.cluster(),
                key.partition(),
                key.netid(),
                key.account(),
                row.sponsor().map(Party::id).orElse(""),
                kindOf(row.sponsor()),
                row.jobs()));
        Stream.of(Measure.values()).map(row.amounts()::cell).forEach(cells::add);
        return cells;
    }

    public static List<HistoryRow> read(Path file, byte[] bytes) {
        return StoredCsv.rows(file, bytes, KEY_COLUMNS).stream()
                .map(HistoryCsv::row)
                .toList();
    }

    private static HistoryRow row(Sheet.Row row) {

        return new HistoryRow(
                StoredCsv.key(row),
                new Affiliation(
                        sponsor(StoredCsv.text(row, "sponsor"), StoredCsv.text(row, "sponsor-kind")), "", List.of()),
                number(row, "jobs"),
                Amounts.of(measure -> ALWAYS_RECORDED.contains(measure)
                                || row.get(measure.column()).isPresent()
                        ? number(row, measure.column())
                        : Amounts.NOT_RECORDED),
                Map.of());
    }

    public static String kindOf(Optional<Party> sponsor) {
        return sponsor.map(party -> party.isAccount() ? "account" : "person").orElse("");
    }

    public static Optional<Party> sponsor(String id, String kind) {
        return id.isEmpty()
                ? Optional.empty()
                : Optional.of(kind.equals("account") ? Party.account(id) : Party.person(NetId.of(id)));
    }

    private static long number(Sheet.Row row, String heading) {
        return Long.parseLong(StoredCsv.digits(row, heading, DIGITS));
    }
}
