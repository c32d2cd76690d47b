package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.corehours.testing.LdapServer.BASE;

import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchResult;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.Control;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPResult;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchResultReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.corehours.platform.Failure;
import org.corehours.platform.Warnings;
import org.corehours.testing.LdapServer;
import org.corehours.testing.Programs;
import org.corehours.usage.NetId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The source ldap by itself, without a command around it. */
class LdapPeopleTest {
    private static final String COMPAT = "cn=Compat," + BASE;

    private final Warnings warnings = Warnings.unheard();

    @Test
    void noSearchCarriesAControl() {
        List<List<Control>> controls = new CopyOnWriteArrayList<>();
        var watcher = new InMemoryOperationInterceptor() {
            @Override
            public void processSearchRequest(InMemoryInterceptedSearchRequest search) {
                controls.add(search.getRequest().getControlList());
            }
        };
        try (LdapServer ldap = new LdapServer(config -> config.addInMemoryOperationInterceptor(watcher)).person("ada");
                LdapPeople people = peopleOf(ldap)) {
            find(people, "nobody");
            find(people, "ada");
        }
        assertThat(controls).hasSizeGreaterThan(2).allMatch(List::isEmpty);
    }

    @ParameterizedTest
    @ValueSource(
            ints = {
                ResultCode.TIME_LIMIT_EXCEEDED_INT_VALUE,
                ResultCode.SIZE_LIMIT_EXCEEDED_INT_VALUE,
                ResultCode.ADMIN_LIMIT_EXCEEDED_INT_VALUE,
                ResultCode.REFERRAL_INT_VALUE,
                ResultCode.BUSY_INT_VALUE
            })
    void aReferenceDoesNotHideAnAnswerThatIsCutShort(int code) {
        String elsewhere = "ldap://127.0.0.1:" + Programs.freePort() + "/dc=med," + BASE;
        var cutter = new InMemoryOperationInterceptor() {
            @Override
            public void processSearchRequest(InMemoryInterceptedSearchRequest search) throws LDAPException {
                search.sendSearchReference(new SearchResultReference(new String[] {elsewhere}, new Control[0]));
            }

            @Override
            public void processSearchResult(InMemoryInterceptedSearchResult search) {
                search.setResult(new LDAPResult(search.getMessageID(), ResultCode.valueOf(code)));
            }
        };
        try (LdapServer ldap = new LdapServer(config -> config.addInMemoryOperationInterceptor(cutter)).person("ada");
                LdapPeople people = peopleOf(ldap)) {
            assertThatThrownBy(() -> find(people, "ada")).isInstanceOf(Failure.class);
        }
    }

    @Test
    void eachDroppedConnectionIsOpenedAgainButAServerThatIsGoneFails() {
        LdapServer ldap = new LdapServer(config -> {}).person("ada", "mail: a@example.edu");
        try (LdapPeople people = peopleOf(ldap)) {
            try (ldap) {
                for (int i = 0; i < 3; i++) {
                    assertThat(find(people, "ada").get(0).email()).contains("a@example.edu");
                    ldap.hangUp();
                }
            }
            assertThatThrownBy(() -> find(people, "ada")).hasMessageContaining("Connection refused");
        }
        assertThat(warnings.all()).isEmpty();
    }

    @Test
    void aCopyInCompatCountsOnlyForSomeoneWithoutAnotherEntry() {
        try (LdapServer ldap = new LdapServer(config -> {})
                        .person("ada", "mail: a@example.edu", "uidNumber: 1")
                        .person("locked", "nsAccountLock: TRUE", "uidNumber: 2")
                        .entry(COMPAT)
                        .entry("uid=ada," + COMPAT, "uid: ada", "uidNumber: 1")
                        .entry("uid=locked," + COMPAT, "uid: locked", "uidNumber: 2")
                        .entry("uid=trusted," + COMPAT, "uid: trusted", "uidNumber: 3");
                LdapPeople people = peopleOf(ldap)) {
            assertThat(find(people, "ada", "locked", "trusted"))
                    .extracting(person -> person.netid() + " " + person.email().orElse("by mail.domain"))
                    .containsExactlyInAnyOrder("ada a@example.edu", "locked ", "trusted by mail.domain");
            assertThat(people.findByUid(List.of("1", "2", "3")))
                    .extracting(person -> person.netid().toString())
                    .containsExactlyInAnyOrder("ada", "trusted");
        }
        assertThat(warnings.all()).singleElement().asString().contains("leaves out locked;");
    }

    @ParameterizedTest
    @CsvSource({"uid=grace, grace, 0", "cn=Grace, grace, 0", "cn=Hopper+uid=grace, grace, 0", "cn=Hopper, gmurray, 1"})
    void ofTwoNetidsTheOneInTheDnCounts(String rdn, String netid, int doubts) {
        String dn = rdn + "," + BASE;
        try (LdapServer ldap = new LdapServer(config -> {})
                        .entry(dn, "uid: gmurray", "uid: grace", "uidNumber: 7")
                        .person("ada", "manager: " + dn);
                LdapPeople people = peopleOf(ldap)) {
            assertThat(find(people, "ada").get(0).sponsor()).contains(NetId.of(netid));
            assertThat(people.findByUid(List.of("7"))).extracting(Person::netid).containsExactly(NetId.of(netid));
        }
        assertThat(warnings.all()).hasSize(doubts);
    }

    private static List<Person> find(LdapPeople people, String... netids) {
        return people.find(Stream.of(netids).map(NetId::of).toList());
    }

    private LdapPeople peopleOf(LdapServer ldap) {
        var attributes = new LdapSettings.Attributes(
                "uid", "displayName", "mail", "uidNumber", Optional.of("manager"), Optional.empty(), Optional.empty());
        var settings = new LdapSettings(
                List.of(ldap.url("ldap")),
                BASE,
                Optional.of("(!(nsAccountLock=true))"),
                false,
                Optional.empty(),
                Optional.empty(),
                Duration.ofSeconds(30),
                attributes,
                Optional.empty());
        return new LdapPeople(settings, Map.of(), warnings);
    }
}
