package org.corehours.quotas;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.corehours.platform.Failure;
import org.corehours.usage.NetId;
import tools.jackson.databind.JsonNode;

/** Reads GPFS quota metrics through instant queries. */
record Prometheus(PrometheusServer server, PrometheusSettings.Metrics metrics, PrometheusSettings.Labels labels)
        implements QuotaSource {
    private static final List<String> USER_LABELS = List.of("user", "username", "uid");

    /** This pattern leaves out NaN and +Inf, which are not amounts. */
    private static final Pattern AMOUNT = Pattern.compile("\\d+(\\.\\d+)?([eE][+-]?\\d{1,2})?");

    @Override
    public List<Quota> read() {
        Map<Quota.Subject, Double> bytes = query(metrics.bytes());
        if (bytes.isEmpty()) {
            throw Failure.failed(server + " has no values for " + String.join(" or ", metrics.bytes()));
        }
        Map<Quota.Subject, Double> bytesLimits = query(metrics.bytesLimit());
        Map<Quota.Subject, Double> files = query(metrics.files());
        Map<Quota.Subject, Double> filesLimits = query(metrics.filesLimit());
        return bytes.entrySet().stream()
                .map(entry -> {
                    Quota.Subject subject = entry.getKey();
                    Double count = files.get(subject);
                    return new Quota(
                            subject,
                            entry.getValue(),
                            bytesLimits.getOrDefault(subject, Quota.UNKNOWN_LIMIT),
                            count == null ? OptionalDouble.empty() : OptionalDouble.of(count),
                            filesLimits.getOrDefault(subject, Quota.UNKNOWN_LIMIT));
                })
                .toList();
    }

    private Map<Quota.Subject, Double> query(List<String> queries) {
        Map<Quota.Subject, Double> values = new HashMap<>();
        for (String query : queries) {
            for (JsonNode series : server.series(query)) {
                String value = series.path("value").path(1).asString("");
                if (AMOUNT.matcher(value).matches()) {
                    // Two exporters can give the same series.
                    subject(series.path("metric"))
                            .ifPresent(subject -> values.merge(subject, Double.parseDouble(value), Math::max));
                }
            }
        }
        return values;
    }

    /** The result is empty for a quota that belongs to neither a fileset nor a person, such as a group's quota. */
    private Optional<Quota.Subject> subject(JsonNode series) {
        Optional<String> user = label(series, labels.user());
        String type = label(series, labels.type()).orElseGet(() -> impliedType(series));
        if (type.equals("USR")) {
            requireNamed(series, "user", labels.user(), USER_LABELS);
        }
        requireNamed(series, "fileset", labels.fileset(), List.of("fileset", "filesetname"));
        if (!type.equals("FILESET") && !(type.equals("USR") && user.isPresent())) {
            return Optional.empty();
        }
        Optional<String> holder = type.equals("USR") ? user : Optional.empty();
        // mmrepquota gives the UID if it knows no name for the user.
        Optional<String> uid = holder.filter(text -> text.matches("\\d+"));
        return Optional.of(new Quota.Subject(
                label(series, labels.filesystem()).orElse(""),
                label(series, labels.fileset()).orElse(""),
                uid,
                uid.isEmpty() ? holder.map(NetId::of) : Optional.empty()));
    }

    /**
     * Infers the type from the labels that are absent. A misnamed label is refused, because a person's figure would
     * otherwise be taken for the fileset's.
     */
    private String impliedType(JsonNode series) {
        requireNamed(series, "type", labels.type(), List.of("quota_type"));
        requireNamed(series, "user", labels.user(), USER_LABELS);
        if (label(series, labels.user()).isPresent()) {
            return "USR";
        }
        // A group label alone does not mark a group's quota, because sites also put that label on their scrape targets.
        String metric = label(series, "__name__").orElse("_group_");
        return series.has("gid") || (series.has("group") && metric.contains("_group_")) ? "GRP" : "FILESET";
    }

    private void requireNamed(JsonNode series, String key, String name, List<String> usualNames) {
        for (String usual : usualNames) {
            if (!series.has(name) && series.has(usual)) {
                throw Failure.failed(
                        server + " has the label " + usual + " and not " + name + "; check storage.labels." + key);
            }
        }
    }

    private static Optional<String> label(JsonNode series, String name) {
        return Optional.of(series.path(name).asString("")).filter(text -> !text.isEmpty());
    }
}
