package org.corehours.people;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.naming.NameClassPair;
import javax.naming.NamingException;
import javax.naming.ReferralException;
import javax.naming.directory.DirContext;
import javax.naming.directory.SearchControls;
import javax.naming.ldap.LdapName;
import org.springframework.ldap.NameNotFoundException;
import org.springframework.ldap.core.LdapTemplate;
import org.springframework.ldap.core.support.SingleContextSource;

/** Finds the parts of the tree that other servers hold, such as the child domains of an Active Directory forest. */
final class LdapReferences {
    private static final int MOST = 200;

    /** Active Directory refers to these subtrees after every search of a domain, and they hold no people. */
    private static final Pattern SYSTEM_SUBTREES =
            Pattern.compile("(?i)^\\w+://[^/]*/(dc=(domain|forest)dnszones|(cn=schema,)?cn=configuration)([,?]|$)");

    private LdapReferences() {}

    /** JNDI gives the URLs of references only in exceptions, so finding them needs a separate search. */
    static List<String> of(DirContext context, LdapName base, String filter) throws NamingException {
        return collect(context, base, filter).stream()
                .filter(LdapReferences::mayHoldPeople)
                .toList();
    }

    private static Set<String> collect(DirContext context, LdapName base, String filter) throws NamingException {
        SearchControls namesOnly = new SearchControls(SearchControls.SUBTREE_SCOPE, 0, 0, new String[0], false, false);
        Set<String> urls = new TreeSet<>();
        DirContext next = context;
        for (int i = 0; i < MOST; i++) {
            try {
                new LdapTemplate(new SingleContextSource(next))
                        .search(base, filter, namesOnly, (NameClassPair entry) -> {});
                break;
            } catch (NameNotFoundException e) {
                break;
            } catch (org.springframework.ldap.NamingException e) {
                if (!(e.getCause() instanceof ReferralException reference)) {
                    throw e;
                }
                Optional.ofNullable(reference.getReferralInfo()).ifPresent(url -> urls.add(url.toString()));
                if (!reference.skipReferral()) {
                    break;
                }
                // After a skip, this context opens no connection, and a search on it throws the next reference.
                next = (DirContext) reference.getReferralContext();
            }
        }
        return urls;
    }

    private static boolean mayHoldPeople(String url) {
        return !SYSTEM_SUBTREES
                .matcher(url.replaceAll("(?i)%3D", "=").replaceAll("(?i)%2C", ","))
                .find();
    }
}
