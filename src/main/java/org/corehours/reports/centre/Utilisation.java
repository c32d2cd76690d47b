package org.corehours.reports.centre;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.corehours.slurm.Sreport;
import org.corehours.usage.CountingRules;
import org.corehours.usage.Hardware;
import org.corehours.usage.HistoryRow;
import org.corehours.usage.Measure;

/**
 * The use and the capacity of one cluster's CPUs or GPUs, month by month.
 *
 * <p>The use is what jobs held. sreport's Allocated also has the unused time of reservations, so it can be higher.
 *
 * @param model is empty unless the figures are for one GPU model
 */
record Utilisation(String cluster, Measure resource, String model, List<Month> months) {

    /**
     * One month's figures in seconds. A figure is empty if it is not known.
     *
     * @param whole whether every day's use is recorded
     * @param belowSreport whether sreport counts more than twice the use, as it does once jobs have been purged
     * @param stated whether the capacity comes from the site's settings
     */
    record Month(
            CentreMonth of,
            OptionalLong used,
            boolean whole,
            OptionalLong capacity,
            OptionalLong down,
            boolean belowSreport,
            boolean stated) {
        boolean isKnown() {
            return used.isPresent() && capacity.isPresent();
        }
    }

    /** A cluster's GPUs are listed only if the jobs, sreport or the settings show that it has GPUs. */
    static List<Utilisation> of(List<CentreMonth> months, Capacities capacities, CountingRules rules, Instant now) {
        SortedSet<String> clusters = new TreeSet<>();
        months.forEach(month -> clusters.addAll(month.clusters().keySet()));
        clusters.addAll(capacities
                .clusters(rules.clusters())
                .filter(name -> clusters.stream().noneMatch(name::equalsIgnoreCase))
                .toList());
        List<Utilisation> all = new ArrayList<>();
        for (String cluster : clusters) {
            for (Measure resource : List.of(Measure.CPU, Measure.GPU)) {
                Sources sources = new Sources(cluster, resource, "", capacities, rules, now);
                // GPU accounting may have been switched on in mid-period.
                List<CentreMonth> tracked = months.stream()
                        .dropWhile(month -> resource == Measure.GPU && !sources.showsAny(month))
                        .toList();
                if (!tracked.isEmpty() || sources.installed().isPresent()) {
                    all.add(new Utilisation(
                            cluster,
                            resource,
                            "",
                            months.stream()
                                    .map(month -> sources.month(month, tracked.contains(month)))
                                    .toList()));
                }
            }
            List<Utilisation> models = Stream.concat(
                            capacities.modelsOn(cluster, rules.clusters()).stream(),
                            rules.clusters().of(cluster).installed().namedModels())
                    .distinct()
                    .sorted()
                    .map(model -> new Sources(cluster, Measure.GPU, model, capacities, rules, now).ofModel(months))
                    .toList();
            // The only model would repeat the figures of all GPUs.
            if (models.size() != 1
                    || all.stream()
                            .noneMatch(whole ->
                                    whole.resource == Measure.GPU && whole.months.equals(models.get(0).months))) {
                all.addAll(models);
            }
        }
        return all;
    }

    /** Names what is counted, as in {@code CPUs} or {@code h100 GPUs}. */
    String hardware() {
        return (model + " " + resource + "s").strip();
    }

    List<Month> known() {
        return months.stream().filter(Month::isKnown).toList();
    }

    /** Whether some month has a known use but no known capacity. */
    boolean lacksCapacity() {
        return months.stream()
                .anyMatch(month -> month.used().isPresent() && month.capacity().isEmpty());
    }

    private record Sources(
            String cluster, Measure resource, String model, Capacities capacities, CountingRules rules, Instant now) {
        /** A model counts from the month in which sreport or a job first has it, because Slurm may record only some of the models. */
        Utilisation ofModel(List<CentreMonth> months) {
            List<CentreMonth> tracked =
                    months.stream().dropWhile(month -> !showsAny(month)).toList();
            return new Utilisation(
                    cluster,
                    resource,
                    model,
                    months.stream()
                            .map(month -> month(month, tracked.contains(month) && recordsModelsIn(month)))
                            .toList());
        }

        /** The sums of early releases, and some exports, have no models. */
        private boolean recordsModelsIn(CentreMonth month) {
            List<HistoryRow> rows =
                    part(month).stream().flatMap(part -> part.rows().stream()).toList();
            return (reported(month).isPresent() || installed().isPresent())
                    && (rows.stream().allMatch(row -> row.gpuSecondsOfUnknownModel() == 0)
                            || (!month.isFromHistory()
                                    && rows.stream()
                                            .anyMatch(row -> !row.models().isEmpty())));
        }

        private long usedIn(CentreMonth.Part part) {
            return model.isEmpty()
                    ? Tally.seconds(part.rows(), resource)
                    : part.rows().stream()
                            .mapToLong(row -> row.models().getOrDefault(model, 0L))
                            .sum();
        }

        Optional<Integer> installed() {
            Hardware hardware = rules.clusters().of(cluster).installed();
            return (model.isEmpty() ? hardware.countOf(resource) : hardware.countOf(model)).filter(count -> count > 0);
        }

        boolean showsAny(CentreMonth month) {
            return reported(month).isPresent()
                    || part(month).filter(part -> usedIn(part) > 0).isPresent();
        }

        /**
         * By default Slurm records no GPUs. If {@code tracked} is false, the month's use is therefore unknown, and not
         * 0.
         */
        Month month(CentreMonth month, boolean tracked) {
            Optional<CentreMonth.Part> part = part(month).filter(own -> tracked && own.isOnRecord());
            // The site's figure for the hardware counts only for the days on which the cluster existed.
            long length = part(month)
                    .map(CentreMonth.Part::lifetime)
                    .orElse(Optional.of(month.days()))
                    .map(days -> Math.min(now.getEpochSecond(), days.endSecond(rules.zone()))
                            - days.startSecond(rules.zone()))
                    .orElse(0L);
            Optional<Long> stated = length > 0 ? installed().map(count -> count * length) : Optional.empty();
            Optional<Sreport.Capacity> reported = reported(month);
            Optional<Long> capacity = stated.or(() -> reported.map(Sreport.Capacity::seconds));
            // If the site's capacity differs from Slurm's, the two count different hardware, so Slurm's downtime is
            // left out.
            Optional<Long> down = reported.filter(own -> capacity.equals(Optional.of(own.seconds())))
                    .map(Sreport.Capacity::downSeconds);
            Optional<Long> used = part.map(this::usedIn);
            boolean whole = part.filter(own -> own.missing().isEmpty()).isPresent();
            boolean belowSreport = whole
                    && reported.filter(own -> own.allocatedSeconds() > 2 * used.orElseThrow())
                            .isPresent();
            return new Month(
                    month,
                    unboxed(used.filter(seconds -> seconds > 0 || !belowSreport)),
                    whole && !belowSreport,
                    unboxed(capacity),
                    unboxed(down),
                    belowSreport,
                    stated.isPresent());
        }

        private Optional<CentreMonth.Part> part(CentreMonth month) {
            return Optional.ofNullable(month.clusters().get(cluster));
        }

        private Optional<Sreport.Capacity> reported(CentreMonth month) {
            boolean denied =
                    rules.clusters().of(cluster).installed().countOf(resource).equals(Optional.of(0));
            return denied ? Optional.empty() : capacities.of(month.days(), cluster, resource, model, rules.clusters());
        }

        private static OptionalLong unboxed(Optional<Long> seconds) {
            return seconds.map(OptionalLong::of).orElse(OptionalLong.empty());
        }
    }
}
