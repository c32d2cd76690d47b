package org.corehours.settings;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.MailingType;
import org.corehours.usage.Months;
import org.corehours.usage.NetId;

/**
 * All of site.yml, with the defaults filled in. The sections that every command needs are components. Each feature reads its
 * own sections into a record, and finds it again with {@link #get}.
 *
 * @param namedPeople the NetIDs that the file names. They are trusted, because the administrator wrote them.
 */
public record Settings(
        Site site,
        AccountingSettings accounting,
        ClusterRules clusters,
        SafeguardSettings safeguards,
        Set<NetId> namedPeople,
        Map<Class<?>, Record> ofFeatures) {

    /** Reads a feature's sections. {@code before} has what the readers before this one have read. */
    public interface Reader {
        Record read(Section root, Settings before);
    }

    /**
     * The computing centre.
     *
     * @param command what users type to start corehours; it is empty if they cannot start it
     */
    public record Site(String name, Optional<ZoneId> timezone, Months userMonths, Optional<String> command) {
        static Site read(Section site) {
            return new Site(
                    site.text("name").orElse("Research Computing"),
                    site.value("timezone", "a time zone such as America/New_York", ZoneId::of),
                    site.choice("user-months", Months.class).orElse(MailingType.USERS.usualMonths()),
                    site.text("command").map(String::strip));
        }
    }

    static Settings read(Section root, List<Reader> features) {
        Settings read = new Settings(
                Site.read(root.section("site")),
                AccountingSettings.read(root.section("accounting")),
                ClusterSettings.read(root),
                SafeguardSettings.read(root.section("safeguards")),
                Set.of(),
                Map.of());
        for (Reader feature : features) {
            read = read.with(feature.read(root, read));
        }
        return new Settings(
                read.site, read.accounting, read.clusters, read.safeguards, root.namedPeople(), read.ofFeatures);
    }

    public <T extends Record> T get(Class<T> feature) {
        return feature.cast(requireNonNull(ofFeatures.get(feature), feature::getName));
    }

    /** The same settings, with this record in place of the one of its class. */
    public Settings with(Record ofFeature) {
        Map<Class<?>, Record> all = new HashMap<>(ofFeatures);
        all.put(ofFeature.getClass(), ofFeature);
        return new Settings(site, accounting, clusters, safeguards, namedPeople, Map.copyOf(all));
    }
}
