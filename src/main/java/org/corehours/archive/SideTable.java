package org.corehours.archive;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.billing.Allocation;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.disk.Disk;
import org.corehours.sheet.SafeCsv;
import org.corehours.usage.ModelRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Wait;

/** A CSV file that goes beside the usage table. New columns go last. */
public record SideTable(String name, String text) {
    private static final String WAITS = "waits";
    private static final String MODELS = "gpu-models";

    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /** Six decimals are enough to compute the exact seconds from the hours. */
    private static final int DECIMALS_OF_HOURS = 6;

    /** Whether the table can lose figures when Slurm purges jobs. The history has no waits, and old history has no GPU models. */
    public boolean needsTheJobs() {
        return name.equals(WAITS) || name.equals(MODELS);
    }

    /** Writes the table as {@code NAME.csv}, without a period in the name, as {@code --out} needs it. */
    public void writeInto(Path folder) {
        Disk.write(folder.resolve(name + ".csv"), text);
    }

    private static <T> SideTable of(String name, String header, List<T> rows, Function<T, List<?>> cells) {
        return new SideTable(
                name,
                rows.stream()
                        .map(cells)
                        .map(SafeCsv::line)
                        .collect(Collectors.joining("", SafeCsv.line(List.of(header.split(", "))), "")));
    }

    public static SideTable models(List<ModelRow> rows) {
        return of(
                MODELS,
                "cluster, partition, sponsor, netid, model, gpu-seconds",
                rows,
                row -> List.of(
                        row.cluster(), row.partition(), id(row.sponsor()), row.netid(), row.model(), row.gpuSeconds()));
    }

    public static SideTable waits(List<Wait> waits) {
        return of(
                WAITS,
                "cluster, partition, jobs, median-seconds, p90-seconds",
                waits,
                wait -> List.of(
                        wait.cluster(), wait.partition(), wait.jobs(), wait.medianSeconds(), wait.p90Seconds()));
    }

    /** An account without a sponsor stands as its own sponsor, unless it is in {@code people} and would be taken for one. */
    public static SideTable charges(List<Charge> lines, Set<NetId> people) {
        return of(
                "charges",
                ChargesCsv.HEADER,
                lines,
                line -> ChargesCsv.cells(
                        line,
                        id(line.sponsor()
                                .filter(party -> !party.isAccount() || !people.contains(NetId.of(party.id()))))));
    }

    public static SideTable allocations(List<AllocationUse> uses) {
        return of(
                "allocation-use",
                "account, cluster, resource, source, granted-hours, used-hours, as-of, runs-out, not-on-record",
                uses,
                use -> {
                    Allocation allocation = use.allocation();
                    return List.of(
                            String.join(",", allocation.accounts()),
                            allocation.cluster().orElse(""),
                            allocation.resourceName(),
                            allocation.source(),
                            hours(allocation.grantedSeconds()),
                            hours(use.usedSeconds()),
                            use.asOf(),
                            use.runsOut().map(LocalDate::toString).orElse(""),
                            use.lacking().map(Period::inDigits).orElse(""));
                });
    }

    private static String id(Optional<Party> sponsor) {
        return sponsor.map(Party::id).orElse("");
    }

    static String hours(long seconds) {
        return BigDecimal.valueOf(seconds)
                .divide(HOUR, DECIMALS_OF_HOURS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
