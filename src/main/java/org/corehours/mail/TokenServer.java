package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLSocketFactory;
import org.corehours.platform.Failure;
import org.corehours.settings.CaFile;
import org.corehours.settings.Endpoints;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Fetches access tokens by the client-credentials grant. Its failures carry no cause, because a cause could quote a
 * secret.
 */
final class TokenServer {
    private static final int LONGEST_ANSWER = 1 << 20;
    private static final long USUAL_SECONDS = 3600;

    private final OAuthSettings settings;
    private final String form;
    private final Optional<SSLSocketFactory> trust;
    private final Duration timeout;
    private final Redactor redactor;

    /** This class is not a record, because a record's {@code toString} would show the token. */
    static final class Token {
        private final String value;
        private final long renewalNanos;

        private Token(String value, long renewalNanos) {
            this.value = value;
            this.renewalNanos = renewalNanos;
        }

        String value() {
            return value;
        }

        boolean isDue() {
            return System.nanoTime() - renewalNanos >= 0;
        }
    }

    TokenServer(OAuthSettings settings, String secret, MailSettings.Server server, Redactor redactor) {
        this.settings = settings;
        this.form = "grant_type=client_credentials&client_id=" + URLEncoder.encode(settings.clientId(), UTF_8)
                + "&scope=" + URLEncoder.encode(settings.scope(), UTF_8)
                + "&client_secret=" + redactor.hiding(URLEncoder.encode(redactor.hiding(secret), UTF_8));
        // The default authorities stay trusted, because the ca-file is for the mail server and the token server may be
        // public.
        this.trust = server.caFile().map(CaFile::alsoTrusting);
        this.timeout = server.timeout();
        this.redactor = redactor;
    }

    Token fetch() {
        long asked = System.nanoTime();
        JsonNode answer = ask();
        String value = text(answer, "access_token");
        if (!value.matches("\\p{Graph}+")) {
            throw Failure.failed(this + " answered without a usable access_token; check mail.oauth.token-url");
        }
        String stated = text(answer, "expires_in");
        Duration life = Duration.ofSeconds(stated.matches("\\d{1,9}") ? Long.parseLong(stated) : USUAL_SECONDS);
        // The token is renewed after nine tenths of its life, so that it does not expire during a message.
        return new Token(
                redactor.hiding(value), asked + life.minus(life.dividedBy(10)).toNanos());
    }

    private JsonNode ask() {
        try {
            HttpURLConnection request = Endpoints.request(settings.tokenUrl(), trust, timeout);
            request.setRequestProperty("Content-Type", "application/x-www-form-urlencoded");
            request.setDoOutput(true);
            try (OutputStream out = request.getOutputStream()) {
                out.write(form.getBytes(UTF_8));
            }
            int status = request.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                throw refusal(status, json(request.getErrorStream()));
            }
            return json(request.getInputStream());
        } catch (IOException e) {
            throw Failure.failed("cannot get a token from " + this + ": " + redactor.clean(Failure.reason(e)));
        }
    }

    private Failure refusal(int status, JsonNode answer) {
        String advice = switch (status / 100) {
            case 3 -> ", a redirect, which is not followed; check mail.oauth.token-url";
            case 4 -> "; check mail.oauth, and whether the client's secret has expired";
            default -> "";
        };
        String reason = redactor.clean(text(answer, "error") + " " + text(answer, "error_description"));
        return Failure.failed(
                this + " answered with HTTP " + status + advice + (reason.isEmpty() ? "" : ": " + reason));
    }

    private static JsonNode json(@Nullable InputStream body) throws IOException {
        try (body) {
            return body == null
                    ? MissingNode.getInstance()
                    : JsonMapper.shared().readTree(body.readNBytes(LONGEST_ANSWER));
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    private static String text(JsonNode answer, String name) {
        JsonNode value = answer.path(name);
        return value.isString() || value.isNumber() ? value.asString() : "";
    }

    @Override
    public String toString() {
        return "the token server " + settings.tokenUrl();
    }
}
