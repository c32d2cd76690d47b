package org.corehours.slurm;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;
import org.corehours.usage.Measure;
import org.corehours.usage.Period;

/** Asks {@code sreport cluster utilization} how large each cluster was, and how much of it was down. */
public final class Sreport {
    /**
     * The columns are named, because some releases mix up the default columns, and also Planned if it is listed with
     * the others.
     */
    private static final String FORMAT = "format=Cluster,TresName,TresCount,Allocated,Down,PlannedDown,Reported";

    private static final List<String> NEEDED =
            List.of("Cluster", "TRES Name", "Allocated", "Down", "PLND Down", "Reported");
    private static final Map<String, Measure> RESOURCES = Map.of("cpu", Measure.CPU, "gres/gpu", Measure.GPU);

    private final AccountingSettings settings;
    private final Host host;

    private static final String GPU_MODEL = "gres/gpu:";

    /**
     * {@code seconds} includes {@code downSeconds}, and {@code downSeconds} includes planned maintenance.
     *
     * @param model one GPU model; it is empty in the figure for all of a resource
     */
    public record Capacity(
            String cluster, Measure resource, String model, long seconds, long downSeconds, long allocatedSeconds) {}

    public Sreport(AccountingSettings settings, Host host) {
        this.settings = settings;
        this.host = host;
    }

    /**
     * Returns the capacities for the part of these days that is over. The days are in this machine's time zone.
     * slurmdbd keeps sums for its own days and months, so a midnight in another zone can select the sums of the next
     * day or month.
     */
    public List<Capacity> capacities(Period days) {
        LocalDateTime start = days.first().atStartOfDay();
        LocalDateTime now = LocalDateTime.ofInstant(
                        host.clock().instant(), host.clock().getZone())
                .truncatedTo(ChronoUnit.HOURS);
        LocalDateTime end = Collections.min(List.of(days.dayAfter().atStartOfDay(), now));
        if (!end.isAfter(start)) {
            return List.of();
        }
        return parse(ask(start, end));
    }

    /** It asks for all resources, because a GPU model that no job has used has a capacity too. */
    private String ask(LocalDateTime start, LocalDateTime end) {
        List<String> clusters = settings.namedClusters();
        return SlurmQuery.sreport(settings, host)
                .ask(
                        clusters.isEmpty() ? "-a" : "-M" + String.join(",", clusters),
                        "-P",
                        "-t",
                        "seconds",
                        "-T",
                        "ALL",
                        "cluster",
                        "utilization",
                        "start=" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(start),
                        "end=" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(end),
                        FORMAT);
    }

    private static List<Capacity> parse(String output) {
        List<List<String>> lines = output.lines()
                .dropWhile(line -> !line.startsWith("Cluster|"))
                .filter(line -> !line.isBlank())
                .map(line -> List.of(line.strip().split("\\|", -1)))
                .toList();
        if (lines.isEmpty() || !lines.get(0).containsAll(NEEDED)) {
            throw Failure.failed("sreport printed no table with the columns " + String.join(", ", NEEDED));
        }
        return lines.stream()
                .skip(1)
                .flatMap(cells -> capacity(lines.get(0), cells).stream())
                .filter(capacity -> capacity.seconds() > 0)
                .toList();
    }

    private static Optional<Capacity> capacity(List<String> headings, List<String> cells) {
        UnaryOperator<String> cell = heading -> cells.get(headings.indexOf(heading));
        String tres = cells.size() == headings.size() ? cell.apply("TRES Name") : "cpu";
        String model =
                tres.startsWith(GPU_MODEL) ? tres.substring(GPU_MODEL.length()).toLowerCase(Locale.ROOT) : "";
        Measure resource = model.isEmpty() ? RESOURCES.get(tres) : Measure.GPU;
        if (resource == null) {
            return Optional.empty();
        }
        if (cells.size() != headings.size()
                || !Stream.of("Allocated", "Down", "PLND Down", "Reported")
                        .map(cell)
                        .allMatch(text -> text.matches("\\d{1,18}"))) {
            throw Failure.failed("sreport printed a line that is not in seconds: "
                    + StringUtils.abbreviate(String.join("|", cells), 200));
        }
        return Optional.of(new Capacity(
                cell.apply("Cluster"),
                resource,
                model,
                Long.parseLong(cell.apply("Reported")),
                Long.parseLong(cell.apply("Down")) + Long.parseLong(cell.apply("PLND Down")),
                Long.parseLong(cell.apply("Allocated"))));
    }
}
