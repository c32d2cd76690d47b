package org.corehours.people;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.naming.Context;
import javax.naming.NameClassPair;
import javax.naming.directory.DirContext;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocketFactory;
import org.corehours.platform.Failure;
import org.corehours.settings.CaFile;
import org.jspecify.annotations.Nullable;
import org.springframework.ldap.AuthenticationException;
import org.springframework.ldap.NameNotFoundException;
import org.springframework.ldap.NamingException;
import org.springframework.ldap.PartialResultException;
import org.springframework.ldap.ReferralException;
import org.springframework.ldap.SizeLimitExceededException;
import org.springframework.ldap.core.LdapTemplate;
import org.springframework.ldap.core.support.DefaultTlsDirContextAuthenticationStrategy;
import org.springframework.ldap.core.support.LdapContextSource;
import org.springframework.ldap.core.support.SingleContextSource;
import org.springframework.ldap.filter.Filter;
import org.springframework.ldap.support.LdapUtils;

/** One connection to one of the directory's servers, opened on first use. */
final class LdapConnection implements AutoCloseable {
    private final String url;
    private final LdapSettings settings;
    private final Map<String, String> environment;
    private @Nullable DirContext context;

    /** This server failed in a way that another server may not. */
    static final class Unavailable extends Exception {
        private static final long serialVersionUID = 1L;

        Unavailable(Failure failure) {
            super(failure.getMessage(), failure);
        }
    }

    LdapConnection(String url, LdapSettings settings, Map<String, String> environment) {
        this.url = url;
        this.settings = settings;
        this.environment = environment;
    }

    List<SearchResult> search(Filter filter, List<String> attributes) throws Unavailable {
        try {
            return search(
                    LdapUtils.newLdapName(settings.base()), SearchControls.SUBTREE_SCOPE, filter.encode(), attributes);
        } catch (NameNotFoundException e) {
            throw Failure.failed(
                    "the LDAP server " + url + " has no entry \"" + settings.base() + "\"; check people.ldap.base");
        } catch (ReferralException | PartialResultException e) {
            throw Failure.failed(
                    "the LDAP server " + url + " refers to another one; check people.ldap.url and base", e);
        }
    }

    Optional<SearchResult> read(LdapName entry, List<String> attributes) throws Unavailable {
        try {
            return search(entry, SearchControls.OBJECT_SCOPE, "(objectClass=*)", attributes).stream()
                    .findFirst();
        } catch (NameNotFoundException | ReferralException | PartialResultException e) {
            return Optional.empty();
        }
    }

    /** The URLs to which the server points for a search below {@code base}. None of them is followed. */
    List<String> references(LdapName base, Filter filter) throws Unavailable {
        try {
            return LdapReferences.of(context(), base, filter.encode());
        } catch (javax.naming.NamingException | NamingException e) {
            throw new Unavailable(explain(e));
        }
    }

    private List<SearchResult> search(LdapName base, int scope, String filter, List<String> attributes)
            throws Unavailable {
        List<SearchResult> found = new ArrayList<>();
        try {
            LdapTemplate template = new LdapTemplate(new SingleContextSource(context()));
            template.setIgnoreSizeLimitExceededException(false);
            template.search(
                    base,
                    filter,
                    new SearchControls(scope, 0, 0, attributes.toArray(String[]::new), false, false),
                    (NameClassPair result) -> found.add((SearchResult) result));
            return found;
        } catch (ReferralException e) {
            // Active Directory ends a complete answer with references to its DNS zones. A referral, in contrast, has no
            // results.
            if (Failure.reason(e).contains("Continuation Reference")) {
                return found;
            }
            throw e;
        } catch (NameNotFoundException | PartialResultException e) {
            throw e;
        } catch (SizeLimitExceededException e) {
            throw Failure.failed("the LDAP server " + url
                    + " stopped at its size limit; it must give this account at least 100 entries a search");
        } catch (AuthenticationException e) {
            throw Failure.failed(
                    "the LDAP server " + url + " refused the bind; check people.ldap.bind-dn and the password", e);
        } catch (NamingException e) {
            throw new Unavailable(explain(e));
        }
    }

    private Failure explain(Exception e) {
        if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause ->
                        cause instanceof SSLHandshakeException || cause instanceof SSLPeerUnverifiedException)) {
            return Failure.failed(
                    "no secure connection to the LDAP server " + url
                            + "; its certificate must name that host and be trusted by people.ldap.ca-file",
                    e);
        }
        if (context == null && usesStartTls() && Failure.reason(e).contains("LDAP: error code")) {
            return Failure.failed("cannot use StartTLS with the LDAP server " + url, e)
                    .followedBy("Give the server a certificate, or use ldaps://. With people.ldap.start-tls: false,"
                            + " any password is sent unencrypted.");
        }
        return Failure.reason(e).contains("timed out")
                ? timeoutFailure()
                : Failure.failed("cannot look people up on the LDAP server " + url, e);
    }

    private Failure timeoutFailure() {
        return Failure.failed("the LDAP server " + url + " timed out after "
                + settings.timeout().toSeconds() + " s (people.ldap.timeout)");
    }

    boolean isOpen() {
        return context != null;
    }

    private DirContext context() throws Unavailable {
        if (context == null) {
            context = openInTime();
        }
        return context;
    }

    /** JNDI's timeouts do not cover the handshake of StartTLS. */
    private DirContext openInTime() throws Unavailable {
        FutureTask<DirContext> opening = new FutureTask<>(this::open);
        Thread thread = new Thread(opening, "ldap-connect");
        thread.setDaemon(true);
        thread.start();
        try {
            // The wait is twice the timeout, because connecting and binding may each take the whole timeout.
            return opening.get(2 * settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | InterruptedException e) {
            throw new Unavailable(timeoutFailure());
        } catch (ExecutionException e) {
            throw e.getCause() instanceof NamingException refusal ? refusal : Failure.of(e);
        }
    }

    private boolean usesStartTls() {
        return settings.startTls() && !LdapSettings.isLdaps(url);
    }

    private DirContext open() {
        LdapContextSource source = new LdapContextSource();
        source.setUrl(url.replaceFirst("/$", ""));
        settings.bind().ifPresent(login -> {
            source.setUserDn(login.name());
            source.setPassword(login.password(environment));
        });
        String millis = Long.toString(settings.timeout().toMillis());
        Map<String, Object> properties = new HashMap<>(Map.of(
                "com.sun.jndi.ldap.connect.timeout",
                millis,
                "com.sun.jndi.ldap.read.timeout",
                millis,
                // With "ignore", Java sends the control ManageDsaIT, which turns off OpenLDAP's dynlist and
                // translucent.
                Context.REFERRAL,
                "throw",
                // Reads each answer whole. Otherwise Java 17 reports an early reference, and not a limit that ends the
                // answer.
                Context.BATCHSIZE,
                "0"));
        Optional<SSLSocketFactory> trust = settings.caFile().map(CaFile::trusting);
        if (usesStartTls()) {
            DefaultTlsDirContextAuthenticationStrategy startTls = new DefaultTlsDirContextAuthenticationStrategy();
            trust.ifPresent(startTls::setSslSocketFactory);
            source.setAuthenticationStrategy(startTls);
        } else if (LdapSettings.isLdaps(url) && trust.isPresent()) {
            properties.put("java.naming.ldap.factory.socket", LdapsSockets.nameFor(trust.get()));
        }
        source.setBaseEnvironmentProperties(properties);
        source.afterPropertiesSet();
        return source.getReadWriteContext();
    }

    @Override
    public void close() {
        LdapUtils.closeContext(context);
        context = null;
    }
}
