package org.corehours.quotas;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.corehours.settings.Endpoints;
import org.corehours.settings.Login;
import org.corehours.settings.Secret;
import org.corehours.settings.Section;

/** The Prometheus server, its login, and the names of the exporter's metrics and labels. */
record PrometheusSettings(
        Optional<URI> url,
        Optional<Path> caFile,
        Optional<Login> login,
        Optional<Secret> token,
        Metrics metrics,
        Labels labels) {

    /** The queries for each figure. There can be several, since an exporter may have one metric for filesets and one for users. */
    record Metrics(List<String> bytes, List<String> bytesLimit, List<String> files, List<String> filesLimit) {}

    /** The names of the labels that say whose quota a series is. */
    record Labels(String filesystem, String fileset, String user, String type) {}

    static PrometheusSettings read(Section storage) {
        Section metrics = storage.section("metrics");
        Section labels = storage.section("labels");
        List<Secret> tokens = Secret.given(storage, "token");
        PrometheusSettings prometheus = new PrometheusSettings(
                storage.value(
                        "prometheus",
                        "a URL such as http://prometheus.example.edu:9090, without a login",
                        text -> Endpoints.parse(text.replaceFirst("/+$", ""))),
                storage.file("ca-file"),
                Login.read(storage, "username"),
                tokens.stream().findFirst(),
                new Metrics(
                        queries(metrics, "bytes", "gpfs_quota_block_usage_bytes"),
                        queries(metrics, "bytes-limit", "gpfs_quota_block_limit_hard_bytes"),
                        queries(metrics, "files", "gpfs_quota_files_usage"),
                        queries(metrics, "files-limit", "gpfs_quota_files_limit_hard")),
                new Labels(
                        labels.text("filesystem").orElse("fs"),
                        labels.text("fileset").orElse("filesetname"),
                        labels.text("user").orElse("uid"),
                        labels.text("type").orElse("quota_type")));
        int secrets = tokens.size() + (prometheus.login().isPresent() ? 1 : 0);
        if (secrets > 1) {
            storage.problem("takes only one of username, token, token-file and token-env");
        }
        if (secrets > 0 && !prometheus.url().map(Endpoints::keepsSecrets).orElse(true)) {
            storage.problem("prometheus", "must be https to get a login or a token, except on loopback");
        }
        return prometheus;
    }

    private static List<String> queries(Section metrics, String key, String fallback) {
        List<String> given = metrics.texts(key);
        return given.isEmpty() ? List.of(fallback) : given;
    }
}
