package org.corehours.billing;

import static java.util.Objects.requireNonNull;
import static org.corehours.platform.Language.DATES;
import static org.corehours.platform.Language.NUMBERS;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.JobIds;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;

/**
 * The fields of one fund's statement.
 * @param isPart says that the statement has only one reader's part of the fund.
 * @param credits has every row of the adjustments file. {@code adjustments} has the same rows, divided by their signs.
 * @param corrections has the lines that {@code sentences} describe.
 * @param accounts has the month's usage, for each account.
 * @param incomplete says that some hours have no price, and are not in the total.
 */
record StatementView(
        String site,
        String number,
        String fund,
        String month,
        String firstDay,
        String lastDay,
        String issued,
        String contact,
        String sponsors,
        boolean isPart,
        String currency,
        List<Account> accounts,
        String usageTotal,
        List<Credit> credits,
        String creditsTotal,
        List<Section> adjustments,
        List<Row> corrections,
        List<Sentence> sentences,
        String correctionsTotal,
        String total,
        boolean incomplete) {

    /** {@code share} is the part of the account that the fund pays. It is empty if it is not known. */
    record Account(String account, String share, List<Row> rows, String total) {}

    /** Either the amounts that are in the fund's favour, or those that add to its bill. */
    record Section(boolean isCharge, List<Credit> rows, String total) {}

    /**
     * One person's hours of one kind at one rate on one cluster.
     *
     * @param partitions is empty unless the partitions tell this row from one that differs only in its rate.
     * @param cluster is empty if the statement has only one.
     */
    record Row(
            String forMonth,
            String account,
            String name,
            String netid,
            String item,
            String partitions,
            String cluster,
            String qos,
            String hours,
            String rate,
            String amount) {}

    /** {@code job} is empty for a plain amount. All tasks of an array that have one reason make one credit. */
    record Credit(String account, String job, String name, String forMonth, String reason, String amount) {}

    static StatementView of(Statement statement, String site, String contact, Function<NetId, String> nameOf) {
        Rows rows = new Rows(
                statement.currency(),
                nameOf,
                statement.lines().stream()
                                .map(line -> line.key().cluster())
                                .filter(name -> !name.isEmpty())
                                .distinct()
                                .count()
                        > 1);
        Map<BillLine.Kind, List<BillLine>> kinds =
                statement.lines().stream().collect(Collectors.groupingBy(BillLine::kind));
        List<BillLine> usage = kinds.getOrDefault(BillLine.Kind.USAGE, List.of());
        List<BillLine> credits = kinds.getOrDefault(BillLine.Kind.CREDIT, List.of());
        List<BillLine> corrections = kinds.getOrDefault(BillLine.Kind.CORRECTION, List.of());
        return new StatementView(
                site,
                statement.number(),
                statement.fund(),
                DATES.longMonth(statement.month()),
                statement.month().atDay(1).toString(),
                statement.month().atEndOfMonth().toString(),
                statement.issued().map(LocalDate::toString).orElse(""),
                contact,
                statement.bySponsor().keySet().stream()
                        .filter(id -> !id.isEmpty())
                        .map(NetId::of)
                        .map(nameOf)
                        .collect(Collectors.joining(", ")),
                statement.isPart(),
                statement.currency().getCurrencyCode(),
                Bill.grouped(usage, line -> line.key().account()).entrySet().stream()
                        .map(own -> new Account(
                                own.getKey(),
                                Optional.ofNullable(statement.shares().get(own.getKey()))
                                        .map(StatementView::percent)
                                        .orElse(""),
                                rows.hours(own.getValue()),
                                rows.total(own.getValue())))
                        .toList(),
                rows.total(usage),
                rows.credits(credits),
                rows.total(credits),
                rows.sections(credits),
                rows.hours(corrections),
                Sentence.of(corrections, nameOf),
                rows.total(corrections),
                rows.total(statement.lines()),
                // A correction that prices hours takes them back from their line without a price.
                statement.lines().stream()
                        .anyMatch(line -> line.amount().isEmpty()
                                && line.charge().seconds().orElse(0) >= 0));
    }

    private static String percent(BigDecimal part) {
        return part.movePointRight(2)
                        .setScale(2, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    static String unitOf(Charge charge) {
        String[] item = charge.item().split(":", 2);
        return item.length == 2
                ? item[1].toUpperCase(Locale.ROOT) + "-hours"
                : Measure.valueOf(item[0].toUpperCase(Locale.ROOT)).unit();
    }

    static BigDecimal hoursOf(long seconds) {
        return BigDecimal.valueOf(seconds).divide(BigDecimal.valueOf(3600), 3, RoundingMode.HALF_EVEN);
    }

    boolean hasCredits() {
        return !credits.isEmpty();
    }

    boolean hasCorrections() {
        return !corrections.isEmpty();
    }

    boolean hasUsage() {
        return !accounts.isEmpty();
    }

    /** Joins the bill's lines into the rows that a reader sees. */
    private record Rows(Currency currency, Function<NetId, String> nameOf, boolean namesClusters) {
        String total(List<BillLine> lines) {
            return NUMBERS.money(BillLine.total(lines, currency));
        }

        List<Row> hours(List<BillLine> lines) {
            List<BillLine> inOrder = lines.stream()
                    .sorted(Comparator.comparing(BillLine::forMonth)
                            .thenComparing(line -> line.key().account())
                            .thenComparing(line -> line.key().netid(), NetId.ORDER)
                            .thenComparing(line -> line.key().cluster())
                            .thenComparing(line -> line.charge().item()))
                    .toList();
            return grouped(
                            inOrder,
                            line -> List.of(
                                    line.forMonth(),
                                    line.key().account(),
                                    line.key().netid(),
                                    line.key().cluster(),
                                    line.charge().item(),
                                    line.charge().qos()))
                    .flatMap(this::rowForEachRate)
                    .toList();
        }

        private Stream<Row> rowForEachRate(List<BillLine> alike) {
            List<List<BillLine>> byRate =
                    grouped(alike, line -> List.of(line.charge().rate())).toList();
            boolean partitionsDiffer =
                    byRate.stream().map(Rows::partitionsOf).distinct().count() > 1;
            return byRate.stream()
                    .map(same -> row(
                            same.stream().reduce(BillLine::plus).orElseThrow(),
                            partitionsDiffer ? partitionsOf(same) : ""));
        }

        private static String partitionsOf(List<BillLine> lines) {
            return lines.stream()
                    .map(line -> line.key().partition())
                    .distinct()
                    .sorted()
                    .collect(Collectors.joining(", "));
        }

        private Row row(BillLine line, String partitions) {
            Charge charge = line.charge();
            String name = nameOf.apply(line.key().netid());
            return new Row(
                    DATES.month(line.forMonth()),
                    line.key().account(),
                    name,
                    name.equals(line.key().netid().toString())
                            ? ""
                            : line.key().netid().toString(),
                    unitOf(charge),
                    partitions,
                    namesClusters ? line.key().cluster() : "",
                    charge.qos(),
                    charge.seconds().stream()
                            .mapToObj(seconds -> NUMBERS.money(hoursOf(seconds)))
                            .findFirst()
                            .orElse(""),
                    charge.rate().map(BigDecimal::toPlainString).orElse(""),
                    line.amount().map(NUMBERS::money).orElse(""));
        }

        List<Section> sections(List<BillLine> lines) {
            Map<Boolean, List<BillLine>> bySign = byReason(lines)
                    .collect(Collectors.partitioningBy(
                            same -> BillLine.total(same, currency).signum() > 0,
                            Collectors.flatMapping(List::stream, Collectors.toList())));
            return Stream.of(false, true)
                    .map(isCharge -> {
                        List<BillLine> own = requireNonNull(bySign.get(isCharge));
                        return new Section(isCharge, credits(own), total(own));
                    })
                    .filter(section -> !section.rows.isEmpty())
                    .toList();
        }

        private static Stream<List<BillLine>> byReason(List<BillLine> lines) {
            return grouped(
                    lines,
                    line -> List.of(
                            line.forMonth(),
                            line.key().account(),
                            JobIds.whole(line.charge().item()),
                            line.reason()));
        }

        List<Credit> credits(List<BillLine> lines) {
            return byReason(lines)
                    .map(same -> {
                        BillLine first = same.get(0);
                        boolean isOneJob = same.stream()
                                .allMatch(line -> line.charge()
                                        .item()
                                        .equals(first.charge().item()));
                        String job = StringUtils.substringAfter(first.charge().item(), ':');
                        return new Credit(
                                first.key().account(),
                                isOneJob ? job : JobIds.whole(job),
                                job.isEmpty() ? "" : nameOf.apply(first.key().netid()),
                                DATES.month(first.forMonth()),
                                first.reason(),
                                total(same));
                    })
                    .toList();
        }

        private static Stream<List<BillLine>> grouped(List<BillLine> lines, Function<BillLine, List<Object>> by) {
            return lines.stream()
                    .collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream();
        }
    }
}
