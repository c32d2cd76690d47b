package org.corehours.alerts;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.Balance;
import org.corehours.allocations.Balances;
import org.corehours.platform.Controls;
import org.corehours.usage.Measure;

/**
 * Writes corehours.prom for node_exporter's textfile collector. Amounts are in seconds, because Prometheus asks for
 * base units. No sample has a timestamp, because the collector would then skip the whole file. Only {@code watch --email}
 * writes the file, so a new mailing or bill shows after the next watch.
 */
final class MetricsFile {
    static final String NAME = "corehours.prom";

    private static final String LAST_WATCH = "last_watch_timestamp_seconds";

    private final StringBuilder text = new StringBuilder();

    private MetricsFile() {}

    static String text(Balances balances, List<AccountHours> uses, Successes successes) {
        MetricsFile file = new MetricsFile();
        file.addAllocations(balances.running());
        Map<String, AccountHours> recent = new TreeMap<>();
        uses.forEach(use -> recent.put(
                labels("cluster", use.cluster(), "account", use.account(), "resource", nameOf(use.resource())), use));
        file.gauge(
                "recent_use_seconds",
                "What the account itself used in the last " + AccountHours.DAYS + " days.",
                recent,
                use -> Optional.of(use.seconds()));
        file.gauge(
                "recent_use_is_lower_bound",
                "1 if some of those days are not on record.",
                recent,
                use -> flag(use.atLeast()));
        Map<String, Instant> mailings = new TreeMap<>();
        successes.mailings().forEach((type, time) -> mailings.put(labels("type", type), time));

        file.gauge(
                "last_mailing_timestamp_seconds",
                "When a mailing of this type was last sent.",
                mailings,
                time -> Optional.of(time.getEpochSecond()));
        file.gauge(
                "last_bill_timestamp_seconds",
                "When a month's bill was last closed.",
                Map.of("", successes.bill()),
                time -> time.map(Instant::getEpochSecond));
        successes.watch().ifPresent(file::addWatch);
        return file.text.toString();
    }

    /** Returns an earlier text with a new time for the last watch. */
    static String withWatchAt(Instant time, String earlier) {
        MetricsFile file = new MetricsFile();
        earlier.lines()
                .filter(line -> !line.matches("(# \\w+ )?corehours_" + LAST_WATCH + " .*"))
                .forEach(line -> file.text.append(line).append('\n'));
        file.addWatch(time);
        return file.text.toString();
    }

    private void addWatch(Instant time) {
        gauge(LAST_WATCH, "When watch last succeeded.", Map.of("", time), each -> Optional.of(each.getEpochSecond()));
    }

    private void addAllocations(Balances balances) {
        // The collector refuses two samples with the same labels.
        Map<String, Balance> all = new TreeMap<>();
        balances.allocations()
                .forEach(balance -> all.merge(labelsOf(balance.allocation()), balance, Balance::together));
        ZoneId zone = balances.zone();
        gauge(
                "allocation_granted_seconds",
                "What the allocation grants.",
                all,
                each -> Optional.of(each.allocation().grantedSeconds()));
        gauge(
                "allocation_used_seconds",
                "What is used of the allocation.",
                all,
                each -> Optional.of(each.usedSeconds()));
        gauge("allocation_used_is_lower_bound", "1 if some days are not on record.", all, each -> flag(each.atLeast()));
        gauge(
                "allocation_as_of_timestamp_seconds",
                "The time up to which the use is counted.",
                all,
                each -> Optional.of(each.asOf().getEpochSecond()));
        gauge(
                "allocation_run_out_timestamp_seconds",
                "The start of the day on which the allocation runs out at the recent pace.",
                all,
                each -> each.runsOut().map(day -> day.atStartOfDay(zone).toEpochSecond()));
        gauge(
                "allocation_end_timestamp_seconds",
                "When the allocation ends, or Slurm resets its counter.",
                all,
                each -> each.lastDay()
                        .map(day -> day.plusDays(1).atStartOfDay(zone).toEpochSecond()));
    }

    private static String labelsOf(Allocation allocation) {
        return labels(
                "cluster", allocation.cluster().orElse(""),
                "account", allocation.isOfQos() ? "" : String.join(",", allocation.accounts()),
                "resource",
                        nameOf(allocation.resource())
                                + allocation
                                        .gpuModel()
                                        .map(model -> ":" + model)
                                        .orElse(""),
                "source", allocation.source(),
                "qos", allocation.qos().orElse(""),
                "label", allocation.typedLabel().orElse(""));
    }

    private <T> void gauge(String name, String help, Map<String, T> byLabels, Function<T, Optional<Long>> value) {
        String metric = "corehours_" + name;
        StringBuilder samples = new StringBuilder();
        byLabels.forEach((labels, item) ->
                value.apply(item).ifPresent(number -> samples.append(metric + labels + " " + number + "\n")));
        if (!samples.isEmpty()) {
            text.append("# HELP " + metric + " " + help + "\n# TYPE " + metric + " gauge\n")
                    .append(samples);
        }
    }

    /** Takes names and values in turn. Prometheus treats an empty label as absent, so it is left out. */
    private static String labels(String... namesAndValues) {
        StringJoiner labels = new StringJoiner(",", "{", "}");
        for (int at = 0; at < namesAndValues.length; at += 2) {
            String value = Controls.toSpaces(namesAndValues[at + 1])
                    .replace("\\", "\\\\")
                    .replace("\"", "\\\"");
            if (!value.isEmpty()) {
                labels.add(namesAndValues[at] + "=\"" + value + "\"");
            }
        }
        return labels.toString();
    }

    private static String nameOf(Measure resource) {
        return resource.name().toLowerCase(Locale.ROOT);
    }

    private static Optional<Long> flag(boolean set) {
        return Optional.of(set ? 1L : 0L);
    }
}
