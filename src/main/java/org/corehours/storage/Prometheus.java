package org.corehours.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.corehours.host.Failure;
import org.corehours.settings.StorageSettings;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** GPFS quota metrics, through instant queries. */
record Prometheus(URI server, StorageSettings.Metrics metrics) implements QuotaSource {
    private static final int TIMEOUT_MILLIS = 30_000;

    @Override
    public List<Quota> read() {
        Map<Quota.Subject, Double> bytes = query(metrics.bytes());
        if (bytes.isEmpty()) {
            throw Failure.failed("Prometheus at " + server + " has no values for " + metrics.bytes());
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
                            bytesLimits.getOrDefault(subject, 0.0),
                            count == null ? OptionalDouble.empty() : OptionalDouble.of(count),
                            filesLimits.getOrDefault(subject, 0.0));
                })
                .toList();
    }

    private Map<Quota.Subject, Double> query(String metric) {
        Map<Quota.Subject, Double> values = new HashMap<>();
        for (JsonNode series : fetch(metric).path("data").path("result")) {
            JsonNode labels = series.path("metric");
            String type = labels.path("quota_type").asString("");
            Optional<String> uid =
                    Optional.of(labels.path("uid").asString("")).filter(text -> !text.isEmpty() && type.equals("USR"));
            String value = series.path("value").path(1).asString("");
            // NaN and +Inf are no amounts.
            if ((uid.isPresent() || type.equals("FILESET")) && value.matches("\\d+(\\.\\d+)?([eE][+-]?\\d{1,2})?")) {
                // Two exporters can give the same series.
                values.merge(
                        new Quota.Subject(
                                labels.path("fs").asString(""),
                                labels.path("filesetname").asString(""),
                                uid,
                                Optional.empty()),
                        Double.parseDouble(value),
                        Math::max);
            }
        }
        return values;
    }

    private JsonNode fetch(String metric) {
        try {
            HttpURLConnection request =
                    (HttpURLConnection) URI.create(server + "/api/v1/query?query=" + URLEncoder.encode(metric, UTF_8))
                            .toURL()
                            .openConnection();
            request.setConnectTimeout(TIMEOUT_MILLIS);
            request.setReadTimeout(TIMEOUT_MILLIS);
            if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw Failure.failed("Prometheus at " + server + " answered the query for " + metric + " with HTTP "
                        + request.getResponseCode());
            }
            try (InputStream in = request.getInputStream()) {
                return JsonMapper.shared().readTree(in);
            }
        } catch (IOException | JacksonException e) {
            throw Failure.failed("cannot query Prometheus at " + server, e);
        }
    }
}
