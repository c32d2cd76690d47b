package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.corehours.testing.Cli;
import org.corehours.testing.Mail;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.corehours.testing.SmtpServer;
import org.corehours.testing.SmtpServer.Turn;
import org.corehours.testing.WebServer;
import org.corehours.testing.WebServer.Answer;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The client-credentials grant and XOAUTH2, as Microsoft 365 documents them. */
class OAuthTest extends WithMailingSite {
    private static final String SECRET = "Xy8Q~s3cr+t/&=value_0123";
    private static final String TOKEN = "eyJ0eXAiOiJKV1QifQ.payload-";
    private static final String SCOPE = "https://outlook.office365.com/.default";

    private final WebServer tokens = new WebServer();

    @BeforeEach
    void useOAuth() {
        issueTokens("3599");
        site.files().write("client-secret", SECRET + "\n");
        site.set("mail.username", "robot@example.edu")
                .set("mail.tls", "none")
                .set("mail.oauth", oauth(tokens.url(), "client-secret-file: client-secret"));
    }

    @AfterEach
    void stopTokenServer() {
        tokens.close();
    }

    @Test
    void oneTokenServesAWholeMailing() {
        email(0);

        assertThat(tokens.requests())
                .containsExactly(new WebServer.Request(
                        "POST",
                        "",
                        Map.of(
                                "grant_type",
                                "client_credentials",
                                "client_id",
                                "app",
                                "client_secret",
                                SECRET,
                                "scope",
                                SCOPE)));
        assertThat(server.mail())
                .hasSize(3)
                .extracting(Mail::login)
                .containsOnly("robot@example.edu:Bearer " + TOKEN + 1);
        assertThat(site.contents("state").values()).noneMatch(text -> text.contains(TOKEN) || text.contains(SECRET));
    }

    @Test
    void theSecretMayComeFromTheEnvironmentAndADryRunNeedsNone() {
        site.set("mail.oauth", oauth(tokens.url(), "client-secret-env: CLIENT_SECRET"));
        site.report(MailingSite.DUE, "sponsors").ok();
        assertThat(email(2)).contains("client-secret-env names CLIENT_SECRET, which is not set");
        assertThat(tokens.requests()).isEmpty();

        Cli.cli()
                .at(MailingSite.DUE)
                .with(Map.of("CLIENT_SECRET", SECRET))
                .run(site.files().reportArguments("sponsors", "--email"))
                .ok();

        assertThat(tokens.requests().get(0).parameters()).containsEntry("client_secret", SECRET);
    }

    @Test
    void checkLogsInAndSendsNothing() {
        assertThat(site.run("check").out()).contains("accepts the login");
        assertThat(tokens.requests()).hasSize(1);
        assertThat(server.mail()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "\"0\""})
    void aTokenWhoseTimeIsUpIsRenewedBeforeTheNextMessage(String lifetime) {
        issueTokens(lifetime);
        email(0);
        assertThat(tokensUsed()).hasSize(3).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "SENDER, 451 4.7.0 Temporary server error",
        "SENDER, 530 5.7.57 Client not authenticated to send mail",
        "RECIPIENT, 535 5.7.3 Authentication unsuccessful",
        "DATA, 554 5.7.0 Access token has expired",
        "DOT, 535 5.7.3 Authentication unsuccessful"
    })
    void aTokenThatTheServerStopsTakingIsRenewed(Turn turn, String reply) {
        server.on(turn, any -> !server.mail().isEmpty() && tokens.requests().size() == 1 ? reply : null);

        email(0);

        assertThat(server.recipients()).containsExactlyInAnyOrder("s01", "s02", "s03");
        assertThat(tokensUsed()).containsExactly("1", "2", "2");
        assertThat(site.counts()).isEqualTo(Map.of("sent", 3));
    }

    @Test
    void aNewConnectionKeepsTheTokenUntilItIsRefused() {
        server.always(Turn.DOT, "250 queued" + SmtpServer.HANG_UP);
        server.on(Turn.LOGIN, login -> login.endsWith("-1") && server.mail().size() == 2 ? "535 5.7.3 expired" : null);
        email(0);
        assertThat(tokensUsed()).containsExactly("1", "1", "2");
    }

    @Test
    void aRenewalThatFailsLeavesTheRestPendingForTheNextRun() {
        tokens.answering(request -> tokens.requests().size() == 1 ? token("0") : new Answer(503, "busy"));

        assertThat(email(1)).contains("the token server " + tokens.url() + " answered with HTTP 503");
        assertThat(site.counts()).isEqualTo(Map.of("sent", 1, "pending", 2));

        issueTokens("3599");
        email(0);
        assertThat(server.recipients()).containsExactlyInAnyOrder("s01", "s02", "s03");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "401|{\"error\":\"invalid_client\",\"error_description\":\"AADSTS7000215: bad secret SECRET\\r\\nTrace\"}|invalid_client AADSTS7000215: bad secret [hidden] Trace",
                "400|{\"error\":{\"sent\":\"SECRET\"},\"error_description\":\"ENCODED\"}|has expired: [hidden]",
                "200|SECRET is no JSON|without a usable access_token",
                "200|{\"access_token\":\"SECRET|without a usable access_token",
                "200|{\"access_token\":\"two\\r\\nlines\"}|without a usable access_token",
                "200|[]|without a usable access_token"
            })
    void aBadAnswerFromTheTokenServerLeavesAllPending(int status, String body, String message) {
        tokens.answering(request -> new Answer(
                status, body.replace("SECRET", SECRET).replace("ENCODED", URLEncoder.encode(SECRET, UTF_8))));
        assertAllPending(message);
        assertThat(server.connections()).isZero();
    }

    @Test
    void aTokenServerThatIsDownLeavesAllPending() {
        site.set("mail.oauth", oauth("http://127.0.0.1:" + Programs.freePort(), "client-secret-file: client-secret"));
        assertAllPending("cannot get a token from the token server");
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 307})
    void aRedirectIsNotFollowed(int status) {
        try (var elsewhere = new WebServer()) {
            tokens.answering(request -> new Answer(status, elsewhere.url()));
            assertAllPending("a redirect, which is not followed");
            assertThat(elsewhere.requests()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOGIN", "SENDER", "RECIPIENT"})
    void aRefusedTokenLeavesAllPendingAndIsHiddenWhereTheServerQuotesIt(Turn turn) {
        server.always(turn, "535 5.7.3 not " + TOKEN + "1 nor " + credentials().substring(0, 60));
        assertAllPending("535 5.7.3 not [hidden] nor [hidden]");
        assertThat(tokens.requests()).hasSize(1);
    }

    @Test
    void aChallengeIsAnswered() {
        server.always(Turn.LOGIN, "334 eyJzdGF0dXMiOiI0MDEifQ==");
        assertAllPending("535 5.7.8 not accepted");

        server.always(Turn.LOGIN, "334");
        email(0);
        assertThat(server.mail()).hasSize(3);
    }

    @Test
    void aServerWithoutXoauth2GetsNeitherTokenNorSecret() {
        var logins = new AtomicInteger();
        server.on(Turn.LOGIN, login -> "235 number " + logins.incrementAndGet());
        server.offerOnlyPasswords();
        assertAllPending("does not offer XOAUTH2");
        server.offerNoLogin();
        assertAllPending("does not offer XOAUTH2");
        assertThat(logins).hasValue(0);
    }

    /** These are dry runs, which connect to nothing whatever the settings say. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mail.host|smtp.example.invalid|mail.oauth needs mail.tls to be starttls or smtps",
                "mail.host|127.0.0.1.example.invalid|mail.oauth needs mail.tls",
                "mail.username|~|mail.oauth needs mail.username",
                "mail.password|hunter2|mail.oauth takes the place of mail.password",
                "mail.oauth|{token-url: \"http://login.example.invalid/token\"}|mail.oauth.token-url must be https, except on loopback",
                "mail.oauth|{token-url: \"https://login.example.invalid/?client_secret=hunter2\"}|without a login or a query",
                "mail.oauth|{client-secret: hunter2}|exactly one of client-secret-file and client-secret-env",
                "mail.oauth|{scope: s}|mail.oauth needs client-id"
            })
    void unsafeOrIncompleteSettingsAreRefused(String key, String value, String message) {
        assertThat(site.set(key, value)
                        .report(MailingSite.DUE, "sponsors")
                        .expect(2)
                        .err())
                .contains("site.yml:", message)
                .doesNotContain("hunter2");
    }

    @Test
    void aSecretPastedWhereItsVariableBelongsIsNotPrinted() {
        site.set("mail.oauth", oauth(tokens.url(), "client-secret-env: '" + SECRET + "'"));
        assertThat(email(2)).contains("client-secret-env names a variable that is not set");
    }

    private void assertAllPending(String message) {
        assertThat(email(1)).contains(message);
        assertThat(server.mail()).isEmpty();
        assertThat(site.counts()).isEqualTo(Map.of("pending", 3));
    }

    /** With {@code --verbose}, which adds every cause of a failure. */
    private String email(int exit) {
        Outcome outcome = site.email("--verbose");
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
        assertThat(outcome.out() + outcome.err() + site.run("status", "--json").out())
                .doesNotContain("s3cr", TOKEN, credentials().substring(0, 60));
        return outcome.err();
    }

    private List<String> tokensUsed() {
        return server.mail().stream()
                .map(mail -> mail.login().replaceFirst(".*-", ""))
                .toList();
    }

    private static String credentials() {
        return Base64.getEncoder()
                .encodeToString(("user=robot@example.edu\1auth=Bearer " + TOKEN + "1\1\1").getBytes(UTF_8));
    }

    private void issueTokens(String lifetime) {
        tokens.answering(request -> token(lifetime));
    }

    private Answer token(String lifetime) {
        return new Answer(
                200,
                "{\"token_type\":\"Bearer\",\"expires_in\":%s,\"access_token\":\"%s\"}"
                        .formatted(lifetime, TOKEN + tokens.requests().size()));
    }

    private static String oauth(String url, String secret) {
        return "{token-url: '%s', client-id: app, scope: '%s', %s}".formatted(url, SCOPE, secret);
    }
}
