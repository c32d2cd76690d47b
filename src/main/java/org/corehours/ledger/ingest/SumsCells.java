package org.corehours.ledger.ingest;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.corehours.records.store.CellStream;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Amounts;
import org.corehours.usage.ClusterSums;
import org.corehours.usage.DayActivity;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;

/** The sums of a half month as cells. */
final class SumsCells {

    private SumsCells() {}

    static void write(SortedMap<String, ClusterSums> clusters, CellStream.Sink out) {
        writeMap(clusters, out, sums -> {
            writeList(sums.rows(), out, row -> write(row, out));
            writeDaily(sums.daily().orElseThrow(), out);
            writeMap(sums.dailyByQos(), out, accounts -> writeDaily(accounts, out));
            writeList(sums.activity(), out, day -> {
                out.flag(day.running());
                out.whole(day.started());
                out.flag(day.ended());
                out.whole(day.brief());
            });
        });
    }

    static SortedMap<String, ClusterSums> read(CellStream.Source in) {
        Map<String, NetId> users = new HashMap<>();
        return readMap(
                in,
                () -> new ClusterSums(
                        readList(in, () -> readRow(in, users)),
                        Optional.of(readDaily(in)),
                        readMap(in, () -> readDaily(in)),
                        readList(in, () -> new DayActivity(in.flag(), in.whole(), in.flag(), in.whole()))));
    }

    private static void write(HistoryRow row, CellStream.Sink out) {
        UsageKey key = row.key();
        Stream.of(key.cluster(), key.partition(), key.netid().toString(), key.account())
                .forEachOrdered(out::name);
        out.whole(row.jobs());
        write(row.amounts(), out);
        writeMap(row.models(), out, out::whole);
    }

    private static HistoryRow readRow(CellStream.Source in, Map<String, NetId> users) {
        return new HistoryRow(
                new UsageKey(in.name(), in.name(), users.computeIfAbsent(in.name(), NetId::of), in.name()),
                Affiliation.NONE,
                in.whole(),
                readAmounts(in),
                Map.copyOf(readMap(in, in::whole)));
    }

    private static void writeDaily(Map<String, List<Amounts>> accounts, CellStream.Sink out) {
        writeMap(accounts, out, days -> writeList(days, out, amounts -> write(amounts, out)));
    }

    private static SortedMap<String, List<Amounts>> readDaily(CellStream.Source in) {
        return readMap(in, () -> readList(in, () -> readAmounts(in)));
    }

    private static void write(Amounts amounts, CellStream.Sink out) {
        for (Measure measure : Measure.values()) {
            out.whole(amounts.get(measure).orElse(Amounts.NOT_RECORDED));
        }
    }

    private static Amounts readAmounts(CellStream.Source in) {
        return Amounts.of(measure -> in.whole());
    }

    private static <T> void writeList(Collection<T> items, CellStream.Sink out, Consumer<T> each) {
        out.whole(items.size());
        items.forEach(each);
    }

    private static <T> List<T> readList(CellStream.Source in, Supplier<T> each) {
        int size = (int) in.whole();
        List<T> items = new ArrayList<>(size);
        for (int at = 0; at < size; at++) {
            items.add(each.get());
        }
        return items;
    }

    private static <T> void writeMap(Map<String, T> items, CellStream.Sink out, Consumer<T> each) {
        writeList(items.entrySet(), out, entry -> {
            out.name(entry.getKey());
            each.accept(entry.getValue());
        });
    }

    private static <T> SortedMap<String, T> readMap(CellStream.Source in, Supplier<T> each) {
        SortedMap<String, T> items = new TreeMap<>();
        for (long left = in.whole(); left > 0; left--) {
            items.put(in.name(), each.get());
        }
        return items;
    }
}
