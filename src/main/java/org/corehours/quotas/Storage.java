package org.corehours.quotas;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.people.Directory;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Sheet;
import org.corehours.platform.Warnings;
import org.corehours.usage.NetId;

/** The site's project and scratch filesets as they are today. */
public final class Storage {
    public static final Storage NONE = new Storage(Map.of(), List.of());

    private static final List<String> UID_COLUMNS = List.of("uid", "netid");

    private record Place(String filesystem, String fileset) {}

    private final Map<NetId, List<Fileset>> projects;
    private final List<Fileset> scratch;

    private Storage(Map<NetId, List<Fileset>> projects, List<Fileset> scratch) {
        this.projects = projects;
        this.scratch = scratch;
    }

    /**
     * Fails with exit code 1 if the figures are not available at the moment, and with exit code 2 if a file is wrong.
     */
    public static List<Quota> quotas(StorageSettings settings, Map<String, String> environment, Warnings warnings) {
        PrometheusSettings prometheus = settings.prometheus();
        Optional<QuotaSource> source = prometheus
                .url()
                .<QuotaSource>map(url -> new Prometheus(
                        new PrometheusServer(url, prometheus, environment, warnings),
                        prometheus.metrics(),
                        prometheus.labels()))
                .or(() -> settings.file().map(QuotaFile::new));
        if (source.isEmpty() && isWanted(settings)) {
            throw Failure.failed("neither storage.prometheus nor storage.file is set");
        }
        return source.map(QuotaSource::read).orElse(List.of());
    }

    /** If the figures are not available at the moment, a warning says that storage is left out of {@code purpose}. */
    public static Storage today(
            StorageSettings settings,
            Map<String, String> environment,
            Directory directory,
            Warnings warnings,
            String purpose) {
        List<Quota> quotas;
        try {
            quotas = quotas(settings, environment, warnings);
        } catch (Failure e) {
            if (e.exitCode() != ExitCode.FAILED) {
                throw e;
            }
            warnings.add("storage is left out of " + purpose + ": " + e.getMessage());
            return NONE;
        }
        return of(settings, quotas, directory, warnings);
    }

    public static boolean isWanted(StorageSettings settings) {
        return !settings.projects().isEmpty() || !settings.scratch().isEmpty();
    }

    public static Storage of(StorageSettings settings, List<Quota> quotas, Directory directory, Warnings warnings) {
        Map<Place, List<Quota>> byFileset = quotas.stream()
                .collect(Collectors.groupingBy(quota ->
                        new Place(quota.subject().filesystem(), quota.subject().fileset())));
        Set<String> uids = Stream.concat(
                        settings.projects().stream().map(each -> new Place(each.filesystem(), each.fileset())),
                        settings.scratch().stream().map(each -> new Place(each.filesystem(), each.fileset())))
                .flatMap(place -> byFileset.getOrDefault(place, List.of()).stream())
                .flatMap(quota -> quota.subject().uid().stream())
                .collect(Collectors.toSet());
        Map<String, NetId> owners =
                new HashMap<>(settings.uids().map(Storage::formerUsers).orElse(Map.of()));
        owners.putAll(directory.ownersOf(uids));
        BiFunction<String, Place, Optional<Fileset>> fileset = (label, place) -> {
            if (!byFileset.containsKey(place)) {
                warnings.add("storage: there are no figures for the fileset "
                        + (place.fileset.isEmpty() ? "without a name" : place.fileset) + " on " + place.filesystem);
            }
            return Optional.ofNullable(byFileset.get(place)).map(found -> fileset(label, found, owners, directory));
        };
        Map<NetId, List<Fileset>> projects = new HashMap<>();
        settings.projects()
                .forEach(project -> fileset.apply(project.label(), new Place(project.filesystem(), project.fileset()))
                        .ifPresent(projects.computeIfAbsent(project.sponsor(), absent -> new ArrayList<>())::add));
        return new Storage(
                projects,
                settings.scratch().stream()
                        .flatMap(each -> fileset
                                .apply(
                                        each.label() + " on " + each.cluster(),
                                        new Place(each.filesystem(), each.fileset()))
                                .stream())
                        .toList());
    }

    private static Fileset fileset(String label, List<Quota> quotas, Map<String, NetId> owners, Directory directory) {
        List<Fileset.Holder> holders = quotas.stream()
                .filter(quota -> !quota.subject().isFileset() && quota.bytes() > 0)
                .map(quota -> {
                    Optional<NetId> netid = quota.subject()
                            .netid()
                            .or(() -> quota.subject().uid().map(owners::get))
                            .map(directory::spelling);
                    return new Fileset.Holder(
                            netid,
                            quota.subject().uid().or(() -> netid.flatMap(directory::uidOf)),
                            quota.bytes(),
                            quota.bytesLimit());
                })
                .sorted(Comparator.comparingDouble(Fileset.Holder::bytes)
                        .reversed()
                        .thenComparing(Fileset.Holder::toString))
                .toList();
        return new Fileset(
                label,
                quotas.stream().filter(quota -> quota.subject().isFileset()).findFirst(),
                holders);
    }

    private static Map<String, NetId> formerUsers(Path file) {
        Map<String, Sheet.Row> rows = new HashMap<>();
        for (Sheet.Row row : Sheet.readWithOrWithoutHeader(file, UID_COLUMNS).rows()) {
            row.required("uid");
            String uid = row.number("uid").orElseThrow().toString();
            Sheet.Row earlier = rows.putIfAbsent(uid, row);
            if (earlier != null && !netidIn(earlier).equals(netidIn(row))) {
                throw row.contradicts(earlier, "the uid " + uid);
            }
        }
        return rows.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> netidIn(entry.getValue())));
    }

    private static NetId netidIn(Sheet.Row row) {
        return NetId.of(row.required("netid"));
    }

    int filesets() {
        return projects.values().stream().mapToInt(List::size).sum() + scratch.size();
    }

    public List<Fileset> projectsOf(NetId sponsor) {
        return projects.getOrDefault(sponsor, List.of());
    }

    /** Returns the scratch filesets with only these people in them. */
    public List<Fileset> scratchOf(Set<NetId> members) {
        return scratch.stream()
                .map(all -> new Fileset(
                        all.label(),
                        Optional.empty(),
                        all.holders().stream()
                                .filter(holder ->
                                        holder.netid().filter(members::contains).isPresent())
                                .toList()))
                .filter(own -> !own.holders().isEmpty())
                .toList();
    }
}
