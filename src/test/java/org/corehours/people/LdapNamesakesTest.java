package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.testing.LdapServer;
import org.corehours.testing.WithMailingSite;
import org.junit.jupiter.api.Test;

/** The directory has two entries with the NetID of the sponsor s01. */
class LdapNamesakesTest extends WithMailingSite {

    @Test
    void ofTwoPeopleNeitherGetsTheReport() {
        try (LdapServer ldap = directoryWith("mail: stranger@example.edu")) {
            assertThat(site.email().expect(4).err()).contains("LDAP has several entries for s01", "no usable address");
        }
        assertThat(server.recipients()).containsExactly("s02", "s03");
    }

    @Test
    void aCopyWithoutAnAddressDoesNoHarm() {
        try (LdapServer ldap = directoryWith("displayName: Copy")) {
            site.email().ok();
        }
        assertThat(server.recipients()).containsExactly("grace", "s02", "s03");
    }

    private LdapServer directoryWith(String attributeOfTheOther) {
        LdapServer ldap = new LdapServer(config -> {})
                .entry("cn=other," + LdapServer.BASE, "uid: s01", attributeOfTheOther)
                .person("s01", "mail: grace@example.edu");
        site.set("people.ldap", "{url: '" + ldap.url("ldap") + "', base: '" + LdapServer.BASE + "'}");
        return ldap;
    }
}
