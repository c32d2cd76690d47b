package org.corehours.ledger;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Map;
import org.corehours.platform.Disk;
import org.corehours.testing.SlurmRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrdinaryEventsTest extends WithChangingSite {
    @Test
    void aNewClusterNeedsOneForceAndAllocationsKeepTheirDates() {
        centre.allocations("chem,cpu-hours,20000,2024-08-01,2025-07-31")
                .daily("ada", "chem", "birch", "11-01", "12-31");
        mailInNovember();
        centre.mail(12).expect(3);
        centre.mail(12, "--force", "gap").ok();
        assertThat(lastMailTo("grace")).contains("runs out about Dec 24").doesNotContain("at least", "(part)");

        centre.run(DECEMBER.plusMonths(1), "report", "sponsors", "--months", 3, "--email")
                .ok();
        assertThat(lastMailTo("grace")).doesNotContain("at least", "(part)");
    }

    @ParameterizedTest
    @CsvSource({"11-01, 12-31", "07-01, 10-31"})
    void theCommandInTheWarningSettlesAClusterThatNoSafeguardNoticed(String first, String last) {
        centre.allocations("chem,cpu-hours,90000,2024-08-01,2025-07-31").daily("ada", "chem", "birch", first, last);
        mailInNovember();
        String warning =
                centre.run(DECEMBER, "report", "sponsors", "--email").ok().err();
        assertThat(lastMailTo("grace")).contains("at least").doesNotContain("corehours report", "--archive");
        assertThat(lastMailTo("staff")).contains("say so once: corehours report sponsors --archive");
        assertThat(warning).containsOnlyOnce("corehours report");

        centre.run(DECEMBER, (Object[]) warning.replaceFirst("(?s).*say so once: corehours ([^\\n]*).*", "$1")
                        .split(" "))
                .ok();

        assertThat(centre.run(DECEMBER, "report", "sponsors").ok().out()).doesNotContain("at least", "(part)");
    }

    @Test
    void aRetiredClusterMayStayInTheSettings() {
        centre.daily("ada", "chem", "birch", "07-01", "08-20").site.set("accounting.clusters", "[alder, birch]");
        centre.mail(11, "--force", "gap").ok();
        centre.mail(12).ok();

        assertThat(lastMailTo("grace")).doesNotContain("at least", "(part)");
    }

    @Test
    void aMendedRunawayIsACorrection() {
        SlurmRun runaway = runawayFrom(9);
        mailInNovember();
        runaway.mend();

        centre.run(DECEMBER, "report", "centre", "--months", 3, "--out", files.file("out"))
                .ok();
        assertThat(files.read("out/centre.html")).contains("18,200").doesNotContain("archived history");
        centre.mail(12).ok();
        assertThat(lastMailTo("grace")).contains("9,100 CPU-hours");
    }

    @Test
    void aMendedRunawayAlsoLeavesTheMonthsThatAreNotReadAgain() {
        SlurmRun runaway = runawayFrom(8);
        centre.allocations("chem,cpu-hours,900000,2024-08-01,2025-07-31");
        mailInNovember();
        runaway.mend();
        centre.mail(12).ok();

        assertThat(lastMailTo("grace")).contains("chem: 12,200 of", "Aug 2024 3,100", "CHARGES: 91.00");
    }

    /** It starts on the 20th, and its time limit allows it 4,608 CPU-hours. */
    private SlurmRun runawayFrom(int month) {
        return centre.slurm.add("ada", LocalDate.of(2024, month, 20)).cpus(64).neverEnding();
    }

    @Test
    void aRunawayThatIsPurgedBeforeItsMendingIsSeenKeepsTheHoursOfItsLimit() {
        SlurmRun runaway = runawayFrom(9);
        mailInNovember();
        runaway.mend();
        centre.slurm.purgeEndedBefore(LocalDate.of(2024, 10, 1));
        centre.site.set("charges.rates", "[{cpu-hour: 0.05}]");
        centre.mail(12, "--out", files.file("out")).ok();

        assertThat(files.csv("out/charges.csv"))
                .filteredOn(line -> line.get("netid").equals("ada"))
                .extracting(line -> line.get("month") + " " + line.get("hours") + " " + line.get("amount"))
                .containsExactly("2024-09 7608 380.40", "2024-10 3100 155.00", "2024-11 3000 150.00");
    }

    @Test
    void aRunawayWithoutHoursInThePeriodIsNamedUntilItIsMended() {
        SlurmRun runaway = runawayFrom(8);
        mailInNovember();
        assertThat(centre.run(DECEMBER, "report", "sponsors").ok().out().replaceAll("\\s+", " "))
                .contains("runawayjobs): job " + runaway.id() + " on alder");

        runaway.mend();
        assertThat(centre.run(DECEMBER, "report", "sponsors").ok().out()).doesNotContain("runaway");
    }

    @Test
    void anArchiveFromAnOlderCopyIsNoticed() {
        centre.mail(10).ok();
        Map<String, String> backup = centre.site.contents("archive");
        mailInNovember();
        LocalDate november = LocalDate.of(2024, 11, 2);
        centre.run(november, "status", "--check").ok();
        Disk.delete(files.file("archive"));
        backup.forEach((name, text) -> files.write("archive/" + name, text.getBytes(ISO_8859_1)));

        assertThat(centre.run(november, "status", "--check").expect(1).out()).contains("is older than the state");
        assertThat(centre.mail(12).ok().err()).contains("is older than the state", "2024-08-01 to 2024-10-31");
        assertThat(lastMailTo("staff")).contains("is older than the state");
    }

    @Test
    void theSponsorOfAnOverspentParentIsTold() {
        centre.allocations("science,cpu-hours,10000,2024-09-01,2025-07-31")
                .mail(12)
                .ok();

        assertThat(lastMailTo("dean"))
                .contains("is overspent by 8,200 CPU-hours", "ran no jobs")
                .doesNotContain("correction", "PEOPLE");
    }

    @Test
    void aCorrectedAllocationIsAChangeAndAPlainReissueReachesTheRest() {
        centre.allocations("chem,cpu-hours,10000,2024-09-01,2025-07-31")
                .mail(12)
                .ok();
        server.forgetMail();

        centre.allocations("chem,cpu-hours,100000,2024-09-01,2025-07-31")
                .mail(12, "--reissue", "--changed-only")
                .ok();
        assertThat(server.recipients()).containsExactly("grace", "staff");
        centre.mail(12, "--reissue").ok();
        centre.mail(12, "--reissue").ok();
        assertThat(server.recipients()).containsExactly("grace", "staff", "alan", "staff");
    }

    @Test
    void aCopyDoesNotShowAnIdleLabInItsTrend() {
        centre.parents.put("nmr", "science");
        centre.coordinators.putAll(Map.of("chem", "grace,rosalind", "nmr", "grace"));
        centre.daily("eve", "nmr", "alder", "08-01", "08-31");
        mailInNovember();

        assertThat(centre.mail(12).ok().err()).contains("rosalind gets no copy", "nmr");
        assertThat(server.recipients()).contains("grace").doesNotContain("rosalind");
    }
}
