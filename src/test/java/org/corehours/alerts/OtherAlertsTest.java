package org.corehours.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OtherAlertsTest extends WithWatchedSite {
    private List<String> withQuota(String day, int bytes, String files) {
        site.set("storage.file", "storage.csv")
                .set("storage.projects", "[{sponsor: grace, filesystem: fs, fileset: LAB, label: /projects/lab}]")
                .files()
                .write(
                        "storage.csv",
                        "filesystem,fileset,netid,bytes,bytes-limit,files,files-limit\nfs,LAB,,%d,1000,%s,1000\nfs,LAB,ada,400,,,\n"
                                .formatted(bytes, files));
        return alerts(day);
    }

    @Test
    void storageFiresAgainOnlyAfterItHasFallenClearly() {
        assertThat(withQuota("11-01", 899, "1")).isEmpty();
        assertThat(withQuota("11-02", 900, "1")).containsExactly("grace: /projects/lab is at 90% of its quota");
        assertThat(server.mailTo("grace").get(0).prose()).contains("The most space is held by Ada Byron");
        assertThat(withQuota("11-03", 880, "1")).isEmpty();
        assertThat(withQuota("11-04", 950, "1")).isEmpty();
        assertThat(withQuota("11-05", 840, "1")).isEmpty();
        assertThat(withQuota("11-06", 910, "1")).hasSize(1);
    }

    @Test
    void anUnknownNumberOfFilesClearsNothing() {
        assertThat(withQuota("11-01", 500, "950"))
                .containsExactly("grace: /projects/lab is at 95% of its limit on files");
        assertThat(withQuota("11-02", 500, "")).isEmpty();
        assertThat(withQuota("11-03", 500, "950")).isEmpty();
    }

    private void idle(String day, int id) {
        run("ada", day, 400).hours(10).with("JobID", id).measured(0.05, 0.9);
    }

    @Test
    void findingsAreOffByDefault() {
        idle("11-01", 71);
        assertThat(alerts("11-02")).isEmpty();
    }

    @Test
    void aFindingWaitsFourteenDaysAndNamesNoJobTwice() {
        site.set("alerts.findings", true);
        idle("10-20", 70);
        run("ada", "11-01", 400).hours(24 * 20).with("JobID", 71).measured(0.05, 0.9);
        assertThat(alerts("11-03")).containsExactly("ada: your jobs of the last 7 days are worth a look");
        assertThat(server.mailTo("ada").get(0).prose())
                .contains("Idle CPUs", "job 71")
                .doesNotContain("70 ");
        assertThat(site.files().read("calls.txt").lines().filter(call -> !call.contains(" -X ")))
                .singleElement()
                .asString()
                .contains(" -j 71 ");
        idle("11-14", 72);
        assertThat(alerts("11-16")).isEmpty();
        assertThat(alerts("11-17")).hasSize(1);
        assertThat(server.mailTo("ada").get(0).prose()).contains("job 72").doesNotContainPattern("\\b71\\b");
    }
}
