package org.corehours.quotas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Failure;
import org.corehours.platform.Names;
import org.corehours.platform.Warnings;
import org.corehours.settings.CaFile;
import org.corehours.settings.Endpoints;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends instant queries to a Prometheus server. */
final class PrometheusServer {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final int LONGEST_WARNING = 300;

    private final URI url;
    private final Warnings warnings;
    private final Optional<SSLSocketFactory> trust;
    private final Optional<String> authorization;

    PrometheusServer(URI url, PrometheusSettings settings, Map<String, String> environment, Warnings warnings) {
        this.url = url;
        this.warnings = warnings;
        this.trust = settings.caFile().map(CaFile::trusting);
        this.authorization = settings.token()
                .map(token -> bearer(token.fetch(environment).strip()))
                .or(() -> settings.login().map(login -> basic(login.name() + ":" + login.password(environment))));
    }

    private static String bearer(String token) {
        // The token is checked here, because Java's own error message would quote it.
        if (!token.matches("\\p{Graph}+")) {
            throw Failure.badInput("the token for Prometheus must be one word of ASCII, without \"Bearer\" before it");
        }
        return "Bearer " + token;
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    /** Returns the series that the query gives. */
    JsonNode series(String query) {
        try {
            HttpURLConnection request = Endpoints.request(
                    URI.create(url + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)), trust, TIMEOUT);
            request.setInstanceFollowRedirects(authorization.isEmpty());
            authorization.ifPresent(value -> request.setRequestProperty("Authorization", value));
            int status = request.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                throw Failure.failed(
                        this + " answered the query for " + query + " with HTTP " + status + advice(status));
            }
            try (InputStream in = request.getInputStream()) {
                JsonNode answer = JsonMapper.shared().readTree(in);
                passOn(answer.path("warnings"));
                return answer.path("data").path("result");
            }
        } catch (IOException e) {
            throw Failure.failed("cannot query " + this, e);
        } catch (JacksonException e) {
            // The parser's message quotes the answer, which may repeat the token.
            throw Failure.failed("cannot query " + this + ": its answer is cut off, or is not JSON");
        }
    }

    /** A server that cannot reach one of its stores still answers with success, and with the series of the others. */
    private void passOn(JsonNode serverWarnings) {
        List<String> texts = serverWarnings
                .valueStream()
                .map(text -> StringUtils.abbreviate(StringUtils.normalizeSpace(text.asString("")), LONGEST_WARNING))
                .distinct()
                .toList();
        if (!texts.isEmpty()) {
            warnings.add("storage figures may be missing or too low, because " + this + " warns: " + Names.some(texts));
        }
    }

    private static String advice(int status) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            return "; check storage.token-file, or storage.username and its password";
        }
        return status / 100 == 3 ? ", a redirect, which is not followed; check storage.prometheus" : "";
    }

    @Override
    public String toString() {
        return "Prometheus at " + url;
    }
}
