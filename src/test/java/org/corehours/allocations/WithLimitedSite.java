package org.corehours.allocations;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The account science has chem and phys below it. Until Dec 2, 2026, phys has used 300 CPU-hours on alder, and Slurm has counted 7,000 minutes. */
abstract class WithLimitedSite {
    Site site;
    FakeSlurm slurm;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        Stream<Job> daily = LocalDate.parse("2026-10-01")
                .datesUntil(LocalDate.parse("2026-12-02"))
                .map(day -> Job.of("cyd", day.toString()).cpus(1).hours(1).with("Account", "root"));
        site = new Site(folder)
                .jobs(Stream.concat(
                                Stream.of(Job.of("ada", "2026-11-03").cpus(100).hours(3)), daily)
                        .toArray(Job[]::new));
        slurm = FakeSlurm.in(site)
                .sacctmgr(
                        "case \"$*\" in *'show qos'*) cat qos;; *'show assoc'*) cat assoc;; *withcoord*) cat accounts;; *) echo 'PrivateData = none';; esac")
                .script("sshare", "cat shares")
                .script(
                        "scontrol",
                        "case \"$*\" in *partition*) cat partitions;; *assoc_mgr*) ;; *) cat config;; esac");
        site.write("qos", "Name|Flags|UsageFactor|GrpTRESMins\nnormal||1.000000|\ncapped||1.000000|cpu=9000000\n")
                .write("accounts", "Account|Coordinators\nroot|\nscience|\nchem|\nphys|\n")
                .write("assoc", """
                        Cluster|Account|User|ParentName|QOS
                        alder|root|||normal
                        alder|science||root|normal
                        alder|chem||science|normal
                        alder|phys||science|normal
                        alder|phys|ada||normal
                        """)
                .write("shares", """
                        Cluster|Account|User|GrpTRESMins|GrpTRESRaw
                        alder|root|||cpu=7000,billing=7000
                        alder| science|||cpu=7000,billing=7000
                        alder|  chem|||cpu=0,billing=0
                        alder|  phys|||cpu=7000,billing=7000
                        alder|   phys|ada||cpu=7000,billing=7000
                        """)
                .write("partitions", "PartitionName=cpu AllowAccounts=ALL QoS=N/A TRES=cpu=100\n")
                .write("config", """
                        AccountingStorageEnforce = associations,limits,safe
                        PriorityType = priority/multifactor
                        PriorityDecayHalfLife = 7-00:00:00
                        PriorityUsageResetPeriod = NONE
                        """);
        settings("");
    }

    void settings(String more) {
        site.settings(slurm.settings("slice-days: 366") + """
                site: {timezone: UTC}
                safeguards: {max-unsponsored: 1}
                people: {accounts: {science: dean, phys: grace}}
                allocations:
                  file: allocations.csv
                """ + more);
    }

    void rows(String rows) {
        site.write(
                "allocations.csv", "account,resource,amount,start,end,cluster,qos\n" + rows.replace(";", "\n") + "\n");
    }

    void slurmSays(String file, String before, String after) {
        assertThat(site.read(file)).contains(before);
        site.write(file, site.read(file).replace(before, after));
    }
}
