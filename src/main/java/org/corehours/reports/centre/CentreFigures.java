package org.corehours.reports.centre;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.corehours.ledger.Ledger;
import org.corehours.people.Directory;
import org.corehours.reports.PeriodFigures;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;
import org.corehours.usage.Party;

/**
 * Everything that the centre's report is made from, as plain values. Its size grows with the number of people and
 * months.
 */
final class CentreFigures {
    /** These figures cover only the input, because the history keeps no efficiency, waits, models or charges. */
    final PeriodFigures data;

    final List<CentreMonth> months;
    final List<HistoryRow> rows;
    final Tally total;
    final EarlierTime earlier;
    final Departments departments;
    final Capacities capacities;
    final List<Utilisation> utilisation;
    private final Map<Party, String> names = new HashMap<>();

    /**
     * Looks up the sponsors in the directory, including those who appear only in the history. The directory is not
     * needed afterwards.
     */
    CentreFigures(PeriodFigures data, Ledger ledger, Directory directory, Capacities capacities, Instant now) {
        this.data = data;
        this.months = CentreMonth.of(ledger);
        this.rows = months.stream().flatMap(month -> month.rows().stream()).toList();
        this.total = Tally.of(rows);
        this.earlier = EarlierTime.of(ledger, months);
        this.capacities = capacities;
        this.utilisation = Utilisation.of(months, capacities, data.rules(), now);

        List<HistoryRow> withEarlier = Stream.concat(
                        rows.stream(), earlier.before().stream().flatMap(List::stream))
                .toList();
        Set<Party> groups = Tally.groupsIn(withEarlier);
        directory.lookUp(
                groups.stream().flatMap(group -> group.asPerson().stream()).toList());
        groups.forEach(group -> group.asPerson().ifPresent(netid -> names.put(group, directory.nameOf(netid))));
        this.departments = Departments.of(withEarlier);
    }

    boolean lacksCapacity() {
        return utilisation.stream().anyMatch(Utilisation::lacksCapacity);
    }

    /** By default Slurm records no GPUs, so where nobody has any, 0 GPU-hours may well be false. */
    boolean hasGpus() {
        return total.amounts().gpu() > 0;
    }

    boolean isWhole() {
        return months.stream().allMatch(CentreMonth::isWhole);
    }

    boolean usesHistory() {
        return months.stream().anyMatch(CentreMonth::isFromHistory);
    }

    String nameOf(Party group) {
        return names.getOrDefault(group, group.id());
    }

    /**
     * Whether GPU use is known for this month. Before the first month that shows a GPU, Slurm may not have been
     * recording GPUs.
     */
    boolean recordsGpusIn(CentreMonth month) {
        return utilisation.stream()
                .filter(each -> each.resource() == Measure.GPU)
                .flatMap(each -> each.months().stream())
                .anyMatch(own -> own.of().equals(month) && own.used().isPresent());
    }
}
