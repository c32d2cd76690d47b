package org.corehours.mail;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.corehours.settings.Endpoints;
import org.corehours.settings.Login;
import org.corehours.settings.Secret;
import org.corehours.settings.Section;

/**
 * The settings for fetching the mail server's tokens with the client-credentials grant. Microsoft 365 needs them, because it is turning
 * off SMTP logins by password. They do not work with Google, which takes mail through its relay or with an app password.
 */
record OAuthSettings(URI tokenUrl, String clientId, String scope) {

    /** The result is empty if a value is missing or wrong. The problem has then been noted in the section. */
    static Optional<OAuthSettings> read(Section oauth) {
        Optional<URI> tokenUrl = oauth.text("token-url").flatMap(text -> tokenUrl(oauth, text));
        Optional<String> clientId = oauth.text("client-id");
        Optional<String> scope = oauth.text("scope");
        if (!oauth.isEmpty()) {
            List.of("token-url", "client-id", "scope").forEach(oauth::required);
        }
        return tokenUrl.map(url -> new OAuthSettings(url, clientId.orElse(""), scope.orElse("")));
    }

    /**
     * Returns the mailbox's login. Its password is the client's secret if {@code oauth} is set, and otherwise the
     * mailbox's own password.
     */
    static Optional<Login> login(Section mail, Section oauth) {
        List<Secret> secrets = Secret.keptOutside(oauth, "client-secret");
        if (oauth.isEmpty()) {
            return Login.read(mail, "username");
        }
        Optional<String> mailbox = mail.text("username");
        if (mailbox.isEmpty()) {
            oauth.problem("needs mail.username, the mailbox to log in to");
        }
        if (secrets.size() != 1) {
            oauth.problem("needs exactly one of client-secret-file and client-secret-env");
        }
        if (!Secret.given(mail, "password").isEmpty()) {
            oauth.problem("takes the place of mail.password, password-file and password-env; leave those out");
        }
        return mailbox.flatMap(name -> secrets.stream().findFirst().map(secret -> new Login(name, secret)));
    }

    /** A wrong URL is not quoted, since it may hold the secret. */
    private static Optional<URI> tokenUrl(Section oauth, String text) {
        try {
            URI url = Endpoints.parse(text);
            if (!Endpoints.keepsSecrets(url)) {
                oauth.problem("token-url", "must be https, except on loopback");
            }
            return Optional.of(url);
        } catch (IllegalArgumentException e) {
            oauth.problem("token-url", "must be an https URL, without a login or a query");
            return Optional.empty();
        }
    }
}
