package org.corehours.testing;

import java.util.SortedSet;
import org.corehours.app.SiteSettings;

/** Every key of site.yml, in forms such as {@code mail.host}, {@code clusters.NAME.aliases} or {@code owned[].label}. */
public final class SettingsKeys {
    private static final String ONE_OF_EACH = """
            {clusters: {NAME: {}}, owned: [{}], charges: {rates: [{}]}, energy: {watts: [{}]},
             people: {ldap: {url: x, canary: {netid: x}}}, storage: {projects: [{}], scratch: [{}]}}
            """;

    private SettingsKeys() {}

    public static SortedSet<String> all() {
        return SiteSettings.FILE.keysAskedOf(ONE_OF_EACH);
    }
}
