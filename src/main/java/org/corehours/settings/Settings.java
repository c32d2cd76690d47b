package org.corehours.settings;

import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.energy.EnergyRules;
import org.corehours.findings.Thresholds;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.Months;
import org.corehours.usage.NetId;
import org.corehours.usage.ReportType;

/** All of site.yml, with the defaults filled in. */
public record Settings(
        Site site,
        AccountingSettings accounting,
        ClusterRules clusters,
        PeopleSettings people,
        MailSettings mail,
        SafeguardSettings safeguards,
        Thresholds findings,
        StorageSettings storage,
        List<Owned> owned,
        BillingSettings billing,
        AlertSettings alerts,
        PublishSettings publish,
        Optional<EnergyRules> energy,
        Map<String, String> sbatch) {

    /** The options of {@code corehours template} that the {@code sbatch} section can set. */
    private static final List<String> SBATCH_OPTIONS = List.of(
            "job-name",
            "partition",
            "account",
            "qos",
            "nodes",
            "gpus-per-node",
            "gpu-type",
            "cpus-per-node",
            "mem",
            "time",
            "command",
            "image",
            "mounts",
            "workdir",
            "container",
            "launcher",
            "ib-hca",
            "slot");

    /**
     * The computing centre. If no time zone is set, this machine's zone is used.
     *
     * @param command what users type to start corehours; it is empty if they cannot start it
     */
    public record Site(String name, Optional<ZoneId> timezone, Months userMonths, Optional<String> command) {
        public Months monthsOf(ReportType type) {
            return type == ReportType.USERS ? userMonths : type.usualMonths();
        }
    }

    /** Hardware that a sponsor paid for. One of the two amounts may be 0. */
    public record Owned(
            NetId sponsor, String cluster, List<String> partitions, double cpus, double gpus, String label) {
        public Owned on(String otherCluster) {
            return new Owned(sponsor, otherCluster, partitions, cpus, gpus, label);
        }

        /** Whether the hardware is in this partition. If no partitions are named, it counts for the whole cluster. */
        public boolean holds(String partition) {
            return partitions.isEmpty() || partitions.stream().anyMatch(name -> ClusterRules.means(name, partition));
        }
    }

    static Settings read(Section root) {
        Section site = root.section("site");
        Section sbatch = root.section("sbatch");
        Map<String, String> options = new LinkedHashMap<>();
        SBATCH_OPTIONS.forEach(option -> sbatch.text(option).ifPresent(value -> options.put(option, value)));
        AccountingSettings accounting = AccountingSettings.read(root.section("accounting"));
        ClusterRules clusters = UsageSettings.clusters(root);
        PeopleSettings people = PeopleSettings.read(root.section("people"));
        return new Settings(
                new Site(
                        site.text("name").orElse("Research Computing"),
                        site.value("timezone", "a time zone such as America/New_York", ZoneId::of),
                        site.choice("user-months", Months.class).orElse(ReportType.USERS.usualMonths()),
                        site.text("command").map(String::strip)),
                accounting,
                clusters,
                people,
                MailSettings.read(root.section("mail")),
                SafeguardSettings.read(root.section("safeguards")),
                UsageSettings.thresholds(root.section("findings")),
                StorageSettings.read(root.section("storage")),
                root.items("owned", Settings::readOwned),
                BillingSettings.read(root, accounting.count(), clusters, people.usesTree()),
                AlertSettings.read(root.section("alerts")),
                PublishSettings.read(root.section("publish")),
                EnergySettings.read(root.section("energy")),
                Collections.unmodifiableMap(options));
    }

    private static Owned readOwned(Section item) {
        Owned owned = new Owned(
                item.netid("sponsor"),
                item.required("cluster"),
                item.texts("partitions"),
                item.amount("cpus", 0),
                item.amount("gpus", 0),
                item.text("label").orElse("Your hardware"));
        if (owned.cpus() == 0 && owned.gpus() == 0) {
            item.problem("needs cpus or gpus above 0");
        }
        return owned;
    }

    public Settings with(MailSettings other) {
        return with(other, publish);
    }

    public Settings withoutPublishing() {
        return with(mail, PublishSettings.NOTHING);
    }

    private Settings with(MailSettings otherMail, PublishSettings otherPublish) {
        return new Settings(
                site,
                accounting,
                clusters,
                people,
                otherMail,
                safeguards,
                findings,
                storage,
                owned,
                billing,
                alerts,
                otherPublish,
                energy,
                sbatch);
    }

    /** Whether Slurm must be asked even if the jobs come from a file. */
    public boolean needsSlurmBesidesJobs() {
        return billing.fromSlurm() || people.usesTree();
    }

    /** Returns the NetIDs that the settings name. They are trusted, because the administrator wrote them. */
    public Set<NetId> namedPeople() {
        return Stream.of(
                        people.accounts().values().stream(),
                        people.names().keySet().stream(),
                        mail.copies().values().stream().flatMap(List::stream).flatMap(copy -> copy.netid().stream()),
                        owned.stream().map(Owned::sponsor),
                        storage.projects().stream().map(StorageSettings.Project::sponsor),
                        people.ldap().flatMap(LdapSettings::canary).stream()
                                .flatMap(canary -> Stream.of(canary.netid(), canary.sponsor())))
                .flatMap(Function.identity())
                .collect(Collectors.toSet());
    }
}
