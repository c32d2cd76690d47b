package org.corehours.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.recursive.comparison.ComparisonDifference;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonDifferenceCalculator;
import org.corehours.app.SiteSettings;
import org.corehours.testing.SettingsKeys;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** States every key's default as it is typed, so the Java types of the settings can change freely. */
class DefaultsTest {
    /** Has no default: left out, the setting is empty. */
    private static final String NONE = "(none)";

    /** Has no default, and its siblings cannot do without it. */
    private static final String NEEDED = "(needed)";

    /** Key, default, another value, and any keys beside it that the row needs. */
    private static final String TABLE = """
            site.name                               | Research Computing | Elsewhere
            site.timezone                           | (none)    | Pacific/Chatham
            site.user-months                        | mid-month | calendar
            daily.sponsor-months                    | 3         | 0
            daily.user-months                       | 1         | 0
            daily.bill-on                           | (none)    | 5 | ../charges.currency=USD
            site.command                            | (none)    | corehours
            accounting.sacct                        | sacct     | other
            accounting.sacctmgr                     | sacctmgr  | other
            accounting.scontrol                     | scontrol  | other
            accounting.sshare                     | sshare  | other
            accounting.sacctmgr                     | bin/sacctmgr | sacctmgr | sacct=bin/sacct
            accounting.scontrol                     | bin/scontrol | scontrol | sacct=bin/sacct
            accounting.sshare                     | bin/sshare | sshare | sacct=bin/sacct
            accounting.sreport                      | sreport   | other
            accounting.sreport                      | bin/sreport | sreport | sacct=bin/sacct
            accounting.clusters                     | (none)    | [alder]
            accounting.count                        | period    | whole-jobs
            accounting.slice-days                   | 7         | 8
            accounting.timeout                      | 30m       | 31m
            clusters.NAME.aliases                   | (none)    | [alder2]
            clusters.NAME.rename-partitions         | (none)    | {a: b}
            clusters.NAME.split-partitions          | (none)    | [cpu]
            clusters.NAME.hide-gpu-efficiency       | (none)    | [mig]
            clusters.NAME.threads-per-core          | (none)    | 1
            clusters.NAME.cpus                      | (none)    | 64
            clusters.NAME.gpus                      | (none)    | 0
            people.sources                          | [account] | [account, account]
            people.sources                          | [file]    | [account] | file=people.csv
            people.sources                          | [ldap, file, account] | [file] | file=p.csv accounts.a=b ldap.url=ldap://127.0.0.1:1
            people.file                             | (none)    | people.csv
            people.accounts                         | (none)    | {physics: grace}
            people.account-pattern                  | (none)    | "pi_{netid}"
            people.names                            | (none)    | {ada: Ada}
            people.ldap.url                         | (needed)  | ldap://127.0.0.1:2 | timeout=5s
            people.ldap.base                        | (none)    | dc=edu
            people.ldap.filter                      | (none)    | (a=b)
            people.ldap.start-tls                   | false     | true
            people.ldap.start-tls                   | true      | false     | bind-dn=cn=a password=a
            people.ldap.ca-file                     | (none)    | ca.pem
            people.ldap.bind-dn                     | (needed)  | cn=b      | bind-dn=cn=a password=a
            people.ldap.password                    | (needed)  | b         | bind-dn=cn=a password=a
            people.ldap.password-file               | (needed)  | b         | bind-dn=cn=a password-file=a
            people.ldap.password-env                | (needed)  | B         | bind-dn=cn=a password-env=A
            people.ldap.timeout                     | 30s       | 31s
            people.ldap.attributes.netid            | uid       | other
            people.ldap.attributes.name             | displayName | other
            people.ldap.attributes.email            | mail      | other
            people.ldap.attributes.uid              | uidNumber | other
            people.ldap.attributes.sponsor          | (none)    | other
            people.ldap.attributes.cluster-sponsor  | (none)    | other
            people.ldap.attributes.department       | (none)    | other
            people.ldap.canary.netid                | (needed)  | other
            people.ldap.canary.sponsor              | (needed)  | other
            mail.host                               | localhost | 127.0.0.1
            mail.port                               | 25        | 26
            mail.port                               | 465       | 25        | tls=smtps
            mail.tls                                | (none)    | none
            mail.tls                                | starttls  | none      | username=a password=a
            mail.ca-file                            | (none)    | ca.pem
            mail.username                           | (needed)  | b         | username=a password=a
            mail.password                           | (needed)  | b         | username=a password=a
            mail.password-file                      | (needed)  | b         | username=a password-file=a
            mail.password-env                       | (needed)  | B         | username=a password-env=A
            mail.oauth.token-url                    | (needed)  | http://127.0.0.1:2 | client-secret-file=a
            mail.oauth.client-id                    | (needed)  | b         | client-secret-file=a
            mail.oauth.scope                        | (needed)  | b         | client-secret-file=a
            mail.oauth.client-secret-file           | (needed)  | b         | client-secret-file=a
            mail.oauth.client-secret-env            | (needed)  | B         | client-secret-env=A
            mail.timeout                            | 60s       | 61s
            mail.helo                               | (none)    | login1.example.edu
            mail.from                               | (none)    | a@example.edu
            mail.reply-to                           | (none)    | a@example.edu
            mail.unsubscribe                        | (none)    | a@example.edu
            mail.unsubscribe                        | a@example.edu | b@example.edu | from=a@example.edu
            mail.unsubscribe                        | b@example.edu | a@example.edu | from=a@example.edu reply-to=b@example.edu
            mail.domain                             | (none)    | example.edu
            mail.subject                            | "Slurm Accounting Report ({{period}})" | Usage
            mail.templates                          | (none)    | templates
            mail.directors                          | (none)    | [a@example.edu]
            mail.admins                             | (none)    | [a@example.edu]
            mail.admin-copies                       | 0.025     | 0.5
            mail.per-minute                         | 0         | 1
            mail.keep-days                          | 90        | 91
            mail.copies                             | (none)    | {grace: [ada]}
            mail.unsubscribed-sponsors              | (none)    | [grace]
            mail.unsubscribed-users                 | (none)    | [ada]
            safeguards.min-rows                     | 1         | 2
            safeguards.max-rejected                 | 0.01      | 0.5
            safeguards.max-unsponsored              | 0.2       | 0.5
            safeguards.max-gap-days                 | 3         | 4
            safeguards.max-days-late                | 6         | 7
            safeguards.min-days-between             | 7         | 8
            findings.idle-gpus.link                 | (none)    | https://example.edu/help
            findings.idle-cpus.link                 | (none)    | https://example.edu/help
            findings.unused-memory.link             | (none)    | https://example.edu/help
            findings.failed-jobs.link               | (none)    | https://example.edu/help
            findings.timeouts.link                  | (none)    | https://example.edu/help
            findings.long-limits.link               | (none)    | https://example.edu/help
            findings.idle-gpus.enabled              | true      | false
            findings.idle-gpus.below                | 0.3       | 0.9
            findings.idle-gpus.hours                | 100       | 1
            findings.idle-cpus.enabled              | true      | false
            findings.idle-cpus.below                | 0.5       | 0.9
            findings.idle-cpus.hours                | 1000      | 1
            findings.unused-memory.enabled          | true      | false
            findings.unused-memory.below            | 0.25      | 0.9
            findings.unused-memory.gb-hours         | 10000     | 1
            findings.unused-memory.free-gb-per-cpu  | 4         | 1
            findings.failed-jobs.enabled            | true      | false
            findings.failed-jobs.above              | 0.2       | 0.9
            findings.failed-jobs.cpu-hours          | 1000      | 1
            findings.failed-jobs.gpu-hours          | 100       | 1
            findings.timeouts.enabled            | true      | false
            findings.timeouts.above              | 0.2       | 0.9
            findings.timeouts.cpu-hours          | 1000      | 1
            findings.timeouts.gpu-hours          | 100       | 1
            findings.long-limits.enabled            | true      | false
            findings.long-limits.below              | 0.25      | 0.9
            findings.long-limits.runs               | 20        | 1
            findings.long-limits.cpu-hours          | 1000      | 1
            storage.prometheus                      | (none)    | http://127.0.0.1:1
            storage.ca-file                         | (none)    | ca.pem
            storage.username                        | (needed)  | b         | username=a password=a
            storage.password                        | (needed)  | b         | username=a password=a
            storage.password-file                   | (needed)  | b         | username=a password-file=a
            storage.password-env                    | (needed)  | B         | username=a password-env=A
            storage.token                           | (none)    | a
            storage.token-file                      | (none)    | a
            storage.token-env                       | (none)    | A
            storage.labels.filesystem               | fs        | other
            storage.labels.fileset                  | filesetname | other
            storage.labels.user                     | uid       | other
            storage.labels.type                     | quota_type | other
            storage.metrics.bytes                   | gpfs_quota_block_usage_bytes      | other
            storage.metrics.bytes-limit             | gpfs_quota_block_limit_hard_bytes | other
            storage.metrics.files                   | gpfs_quota_files_usage            | other
            storage.metrics.files-limit             | gpfs_quota_files_limit_hard       | other
            storage.file                            | (none)    | storage.csv
            storage.uids                            | (none)    | uids.csv
            storage.projects[].sponsor              | (needed)  | other
            storage.projects[].filesystem           | (needed)  | other
            storage.projects[].fileset              | (none)    | other
            storage.projects[].label                | gpfs/lab  | other
            storage.scratch[].cluster               | (needed)  | other
            storage.scratch[].filesystem            | (needed)  | other
            storage.scratch[].fileset               | (none)    | other
            storage.scratch[].label                 | gpfs/root | other
            owned[].sponsor                         | (needed)  | other
            owned[].cluster                         | (needed)  | other
            owned[].cpus                            | 0         | 2         | gpus=1
            owned[].gpus                            | 0         | 2
            owned[].label                           | Your hardware | other
            owned[].partitions                      | (none)    | [condo]
            allocations.slurm                       | false     | true
            allocations.file                        | (none)    | allocations.csv
            charges.currency                        | (none)    | EUR
            charges.rates[].cluster                 | (none)    | alder
            charges.rates[].partition               | (none)    | cpu
            charges.rates[].account                 | (none)    | phys
            charges.funds                           | (none)    | funds.csv | currency=USD
            charges.adjustments                     | (none)    | adjustments.csv | currency=USD
            alerts.levels                           | [0.8, 1]  | []
            alerts.expiry-days                      | [30, 7]   | [14]
            alerts.storage                          | 0.9       | 0.95
            alerts.findings                         | false     | true
            charges.rates[].under                   | (none)    | science
            charges.rates[].qos                     | (none)    | long
            charges.rates[].state                   | (none)    | NODE_FAIL
            charges.rates[].from                    | (none)    | 2026-07-01
            charges.rates[].cpu-hour                | (none)    | 0.01
            charges.rates[].gpu-hour                | (none)    | 0.5
            charges.rates[].billing-hour            | (none)    | 0.01
            publish.folder                          | (none)    | published
            publish.ignore-private-data             | false     | true
            energy.pue                              | (needed)  | 1.5
            energy.grams-per-kwh                    | (needed)  | 200
            energy.source                           | (needed)  | other
            energy.watts[].cluster                  | (none)    | alder
            energy.watts[].partition                | (none)    | cpu
            energy.watts[].metered                  | false     | true
            energy.watts[].cpu                      | (none)    | 7.5
            energy.watts[].gpu                      | (none)    | 300
            energy.watts[].gb                       | 0.3725    | 0.5
            sbatch.job-name                         | (none)    | train
            sbatch.partition                        | (none)    | gpu
            sbatch.account                          | (none)    | physics
            sbatch.nodes                            | (none)    | 3
            sbatch.gpus-per-node                    | (none)    | 3
            sbatch.cpus-per-node                    | (none)    | 3
            sbatch.time                             | (none)    | "03:00:00"
            sbatch.command                          | (none)    | train
            sbatch.image                            | (none)    | train.sif
            sbatch.mounts                           | (none)    | /data
            sbatch.workdir                          | (none)    | /data
            sbatch.container                        | (none)    | apptainer
            sbatch.launcher                         | (none)    | torchrun
            sbatch.ib-hca                           | (none)    | mlx5
            sbatch.slot                             | (none)    | c=0
            sbatch.qos                              | (none)    | long
            sbatch.gpu-type                         | (none)    | h100
            sbatch.mem                              | (none)    | 64G
            """;

    /** The least that each of these sections must hold, for all rows below it. {@code ../} leads to the section above. */
    private static final Map<String, String> SECTIONS = Map.of(
            "people.ldap.",
            "url=ldap://127.0.0.1:1",
            "people.ldap.canary.",
            "netid=ada sponsor=grace",
            "mail.oauth.",
            "token-url=http://127.0.0.1:1 client-id=a scope=a",
            "storage.projects[].",
            "sponsor=grace filesystem=gpfs fileset=lab",
            "storage.scratch[].",
            "cluster=alder filesystem=gpfs fileset=root",
            "charges.rates[].",
            "../currency=USD",
            "energy.",
            "pue=1.3 grams-per-kwh=124 source=grid watts[].gb=0.3725",
            "owned[].",
            "sponsor=grace cluster=alder cpus=1");

    @TempDir
    Path folder;

    record Row(String key, String fallback, String other, String beside) {

        /** The file with this key's siblings, and with the key itself if they name it. */
        Map<String, String> least() {
            Map<String, String> file = new TreeMap<>();
            SECTIONS.forEach((section, pairs) -> add(file, section, key.startsWith(section) ? pairs : ""));
            add(file, key.substring(0, key.lastIndexOf('.') + 1), beside);
            add(file, "mail.", key.startsWith("mail.oauth.") ? "username=a" : "");
            return file;
        }

        private static void add(Map<String, String> file, String section, String pairs) {
            Stream.of(pairs.split(" "))
                    .filter(pair -> !pair.isEmpty())
                    .map(pair -> pair.split("=", 2))
                    .forEach(pair -> file.put((section + pair[0]).replaceFirst("[^.]+\\.\\.\\./", ""), pair[1]));
        }

        /** With no value, the key is left out and its section stays. */
        Map<String, String> with(String value) {
            Map<String, String> file = least();
            file.put(key, value);
            return file;
        }

        Map<String, String> without() {
            return with("");
        }
    }

    static Stream<Row> rows() {
        return TABLE.lines()
                .map(line -> (line + "|").split(" *\\| *", -1))
                .map(cells -> new Row(cells[0], cells[1], cells[2], cells[3]));
    }

    static Stream<Row> withADefault() {
        return rows().filter(row -> !List.of(NONE, NEEDED).contains(row.fallback()));
    }

    static Stream<Row> withNone() {
        return rows().filter(row -> row.fallback().equals(NONE));
    }

    static Stream<Row> needed() {
        return rows().filter(row -> row.fallback().equals(NEEDED));
    }

    @Test
    void everyKeyHasARow() {
        SortedSet<String> keys = SettingsKeys.all();
        assertThat(rows().map(Row::key).distinct())
                .containsExactlyInAnyOrderElementsOf(keys.stream()
                        .filter(key -> keys.stream()
                                .noneMatch(other -> other.startsWith(key + ".") || other.startsWith(key + "[]")))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("withADefault")
    void writingTheDefaultChangesNothing(Row row) {
        Settings leftOut = read(row.without());
        assertThat(leftOut).as("%s", row).usingRecursiveComparison().isEqualTo(read(row.with(row.fallback())));
        assertThat(leftOut).as("%s", row).usingRecursiveComparison().isNotEqualTo(read(row.with(row.other())));
    }

    /** Differing from the sample is not enough: so would a default that had crept in. */
    @ParameterizedTest
    @MethodSource("withNone")
    void aKeyWithoutADefaultFillsSomethingThatWasEmpty(Row row) {
        assertThat(new RecursiveComparisonDifferenceCalculator()
                        .determineDifferences(
                                read(row.without()),
                                read(row.with(row.other())),
                                new RecursiveComparisonConfiguration()))
                .as("%s", row)
                .anyMatch(DefaultsTest::wasEmpty);
    }

    @ParameterizedTest
    @MethodSource("needed")
    void aNeededKeyCannotBeLeftOut(Row row) {
        assertThat(read(row.least()))
                .as("%s", row)
                .usingRecursiveComparison()
                .isNotEqualTo(read(row.with(row.other())));
        assertThatThrownBy(() -> read(row.without()), "%s", row)
                .hasMessageContaining(row.key().substring(row.key().lastIndexOf('.') + 1));
    }

    private static boolean wasEmpty(ComparisonDifference difference) {
        Object value = difference.getActual();
        return value == null
                || value.equals("")
                || value.equals(Optional.empty())
                || value.equals(Map.of())
                || (value instanceof Collection<?> values && values.isEmpty());
    }

    private Settings read(Map<String, String> file) {
        new Site(folder).settings(yaml(file));
        return SiteSettings.FILE.find(folder, null);
    }

    /** Nests dotted keys, in flow style. */
    private static String yaml(Map<String, String> file) {
        Map<String, String> entries = new TreeMap<>();
        Map<String, Map<String, String>> sections = new TreeMap<>();
        file.forEach((key, value) -> {
            String[] path = key.split("\\.", 2);
            if (path.length == 2) {
                sections.computeIfAbsent(path[0], absent -> new TreeMap<>()).put(path[1], value);
            } else if (!value.isEmpty()) {
                entries.put(key, value);
            }
        });
        sections.forEach((name, keys) ->
                entries.put(name.replace("[]", ""), name.endsWith("[]") ? "[" + yaml(keys) + "]" : yaml(keys)));
        return entries.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
