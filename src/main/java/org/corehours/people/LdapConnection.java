package org.corehours.people;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.naming.Context;
import javax.naming.NameClassPair;
import javax.naming.directory.DirContext;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;
import javax.net.ssl.SSLSocketFactory;
import org.corehours.host.Failure;
import org.corehours.settings.CaFile;
import org.corehours.settings.LdapSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.ldap.AuthenticationException;
import org.springframework.ldap.NameNotFoundException;
import org.springframework.ldap.NamingException;
import org.springframework.ldap.core.LdapTemplate;
import org.springframework.ldap.core.support.DefaultTlsDirContextAuthenticationStrategy;
import org.springframework.ldap.core.support.LdapContextSource;
import org.springframework.ldap.core.support.SingleContextSource;
import org.springframework.ldap.filter.Filter;
import org.springframework.ldap.support.LdapUtils;

/** One connection to the directory, opened on first use. */
final class LdapConnection implements AutoCloseable {
    private final LdapSettings settings;
    private final Map<String, String> environment;
    private @Nullable DirContext context;

    LdapConnection(LdapSettings settings, Map<String, String> environment) {
        this.settings = settings;
        this.environment = environment;
    }

    List<SearchResult> search(Filter filter, List<String> attributes) {
        try {
            return search(
                    LdapUtils.newLdapName(settings.base()), SearchControls.SUBTREE_SCOPE, filter.encode(), attributes);
        } catch (NameNotFoundException e) {
            throw Failure.failed("the LDAP server " + settings.url() + " has no entry \"" + settings.base()
                    + "\"; check people.ldap.base");
        }
    }

    Optional<SearchResult> read(LdapName entry, List<String> attributes) {
        try {
            return search(entry, SearchControls.OBJECT_SCOPE, "(objectClass=*)", attributes).stream()
                    .findFirst();
        } catch (NameNotFoundException e) {
            return Optional.empty();
        }
    }

    private List<SearchResult> search(LdapName base, int scope, String filter, List<String> attributes) {
        List<SearchResult> found = new ArrayList<>();
        try {
            LdapTemplate template = new LdapTemplate(new SingleContextSource(context()));
            template.setIgnoreSizeLimitExceededException(false);
            // Active Directory ends a search of the domain root with referrals to its DNS zones.
            template.setIgnorePartialResultException(true);
            template.search(
                    base,
                    filter,
                    new SearchControls(scope, 0, 0, attributes.toArray(String[]::new), false, false),
                    (NameClassPair result) -> found.add((SearchResult) result));
            return found;
        } catch (NameNotFoundException e) {
            throw e;
        } catch (AuthenticationException e) {
            throw Failure.failed(
                    "the LDAP server " + settings.url()
                            + " refused the bind; check people.ldap.bind-dn and the password",
                    e);
        } catch (NamingException e) {
            throw Failure.failed("cannot look people up on the LDAP server " + settings.url(), e);
        }
    }

    private DirContext context() {
        if (context == null) {
            context = open();
        }
        return context;
    }

    private DirContext open() {
        LdapContextSource source = new LdapContextSource();
        source.setUrl(settings.url().replaceFirst("/$", ""));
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
                Context.REFERRAL,
                "ignore"));
        Optional<SSLSocketFactory> trust = settings.caFile().map(CaFile::trusting);
        if (settings.startTls()) {
            DefaultTlsDirContextAuthenticationStrategy startTls = new DefaultTlsDirContextAuthenticationStrategy();
            trust.ifPresent(startTls::setSslSocketFactory);
            source.setAuthenticationStrategy(startTls);
        } else if (settings.isLdaps() && trust.isPresent()) {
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
