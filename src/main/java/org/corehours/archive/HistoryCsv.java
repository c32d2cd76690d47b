package org.corehours.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.corehours.host.Failure;
import org.corehours.sheet.SafeCsv;
import org.corehours.sheet.Sheet;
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
final class HistoryCsv {
    private static final List<String> KEY_COLUMNS =
            List.of("cluster", "partition", "netid", "account", "sponsor", "sponsor-kind", "jobs");

    /** Every release has written these measures. A later measure counts as not recorded if a file or row lacks it. */
    private static final Set<Measure> ALWAYS_RECORDED = EnumSet.of(Measure.CPU, Measure.GPU);

    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");

    private HistoryCsv() {}

    static byte[] write(List<HistoryRow> rows) {
        String header = SafeCsv.line(
                Stream.concat(KEY_COLUMNS.stream(), Stream.of(Measure.values()).map(Measure::column))
                        .toList());
        return rows.stream()
                .map(HistoryCsv::line)
                .collect(Collectors.joining("", header, ""))
                .getBytes(UTF_8);
    }

    private static String line(HistoryRow row) {
        UsageKey key = row.key();
        List<Object> cells = new ArrayList<>(List.of(
                key.cluster(),
                key.partition(),
                key.netid(),
                key.account(),
                row.sponsor().map(Party::id).orElse(""),
                row.sponsor()
                        .map(sponsor -> sponsor.isAccount() ? "account" : "person")
                        .orElse(""),
                row.jobs()));
        Stream.of(Measure.values()).map(row.amounts()::cell).forEach(cells::add);
        return SafeCsv.line(cells);
    }

    static List<HistoryRow> read(Path file, byte[] bytes) {
        String text = new String(bytes, UTF_8);
        if (!text.startsWith(String.join(",", KEY_COLUMNS)) || !text.endsWith("\n")) {
            throw Failure.badInput(file + ": its header or its last line is not as corehours wrote it");
        }
        try (CSVParser parser =
                CSVParser.parse(text, CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.stream()
                    .map(record -> row(new Sheet.Row(file, record.getRecordNumber() + 1, record.toMap())))
                    .toList();
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw Failure.badInput(file + " is not as corehours wrote it", e);
        }
    }

    private static HistoryRow row(Sheet.Row row) {
        UnaryOperator<String> text =
                heading -> SafeCsv.unguard(row.get(heading).orElse("")).intern();
        return new HistoryRow(
                new UsageKey(
                        text.apply("cluster"),
                        text.apply("partition"),
                        NetId.of(text.apply("netid")),
                        text.apply("account")),
                Optional.of(text.apply("sponsor"))
                        .filter(id -> !id.isEmpty())
                        .map(id -> text.apply("sponsor-kind").equals("account")
                                ? Party.account(id)
                                : Party.person(NetId.of(id))),
                number(row, "jobs"),
                Amounts.of(measure -> ALWAYS_RECORDED.contains(measure)
                                || row.get(measure.column()).isPresent()
                        ? number(row, measure.column())
                        : Amounts.NOT_RECORDED));
    }

    private static long number(Sheet.Row row, String heading) {
        String cell = row.required(heading);
        if (!DIGITS.matcher(cell).matches()) {
            throw row.error("the " + heading + " \"" + cell + "\" is not as corehours wrote it, in plain digits");
        }
        return Long.parseLong(cell);
    }
}
