package org.corehours.archive;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.corehours.billing.Allocation;
import org.corehours.billing.AllocationUse;
import org.corehours.billing.Charge;
import org.corehours.disk.Disk;
import org.corehours.energy.Energy;
import org.corehours.energy.EnergyFigures;
import org.corehours.nodes.NodeFigures;
import org.corehours.sheet.SafeCsv;
import org.corehours.usage.ModelRow;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Wait;

/** A CSV file that goes beside the usage table. New columns go last. */
public record SideTable(String name, String text) {
    private static final String WAITS = "waits";
    private static final String NODES = "nodes";
    private static final MathContext ENERGY_FIGURES = new MathContext(6, RoundingMode.HALF_EVEN);
    private static final String MODELS = "gpu-models";

    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /** Six decimals are enough to compute the exact seconds from the hours. */
    private static final int DECIMALS_OF_HOURS = 6;

    /** Writes the table as {@code NAME.csv}, without a period in the name, as {@code --out} needs it. */
    public void writeInto(Path folder) {
        Disk.write(folder.resolve(name + ".csv"), text);
    }

    /** Whether the table is made from runs alone, so that it lacks the hours of an earlier release's history. */
    public boolean needsTheJobs() {
        return Set.of(WAITS, MODELS, NODES).contains(name);
    }

    static <T> SideTable of(String name, String header, List<T> rows, Function<T, List<?>> cells) {
        return new SideTable(
                name, SafeCsv.table(List.of(header.split(", ")), rows.stream().map(cells)));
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

    /** {@code people} are those who have the name of an account without a sponsor. */
    public static SideTable charges(List<Charge> lines, Set<NetId> people) {
        return of(
                "charges",
                ChargesCsv.HEADER,
                lines,
                line -> ChargesCsv.cells(line.month(), line, line.sponsorCell(people), line.amount()));
    }

    public static SideTable allocations(List<AllocationUse> uses) {
        return of(
                "allocation-use",
                "account, cluster, resource, source, granted-hours, used-hours, as-of, runs-out, not-on-record, qos",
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
                            use.lacking().map(Period::inDigits).orElse(""),
                            allocation.qos().orElse(""));
                });
    }

    public static SideTable nodes(NodeFigures figures) {
        return of(
                NODES,
                "cluster, node, node-failures, cpu-seconds-lost, users-tested, users-failed, suspect",
                figures.rows(),
                row -> List.of(
                        row.cluster(),
                        row.node(),
                        row.failures(),
                        row.cpuSecondsLost(),
                        row.usersTested(),
                        row.usersFailed(),
                        row.suspect()));
    }

    /** A row has no figures if the energy of any of its hours is not known, so that a part is never taken for the whole. */
    public static SideTable energy(EnergyFigures figures) {
        return of("energy", "month, cluster, partition, sponsor, netid, kwh, kg-co2e, metered", figures.rows(), row -> {
            Energy energy = row.energy();
            Function<Double, String> cell = number -> energy.whole()
                    ? BigDecimal.valueOf(number)
                            .round(ENERGY_FIGURES)
                            .stripTrailingZeros()
                            .toPlainString()
                    : "";
            return List.of(
                    row.month(),
                    row.cluster(),
                    row.partition(),
                    id(row.sponsor()),
                    row.netid(),
                    cell.apply(energy.kwh()),
                    cell.apply(energy.kgCo2e()),
                    cell.apply(energy.kwh() == 0 ? 0 : 100 * energy.meteredKwh() / energy.kwh()));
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
