package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.corehours.testing.Programs;
import org.corehours.testing.Site;
import org.corehours.testing.SlurmLab;
import org.corehours.usage.Period;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("real")
@Tag("slurm")
class RealNodesTest {
    private final SlurmLab lab = SlurmLab.shared();

    @Test
    void aNodeThatIsSetDownUnderJobsIsNamedAndItsScriptRuns(@TempDir Path folder) {
        List<String> ids = List.of(sleepOnGpu03("labann"), sleepOnGpu03("labbob"));
        ids.forEach(id -> awaitState(id, "RUNNING"));
        lab.run("scontrol", "update", "NodeName=gpu03", "State=DOWN", "Reason=power supply")
                .ok();
        try {
            ids.forEach(id -> awaitState(id, "NODE_FAIL"));
            Site site = new Site(folder)
                    .settings("site: {timezone: UTC}\naccounting: {sacct: " + lab.program("sacct") + "}\n");
            LocalDate today = LocalDate.now(ZoneOffset.UTC);
            lab.run(
                            Programs.corehoursCommand(),
                            List.of("report", "users", "--start", today.minusDays(1), "--end", today),
                            List.of("--basepath", folder, "--out", site.file("out")))
                    .ok();

            assertThat(site.read("out/digest.txt")).contains("gpu03 on alpha failed once, which ended 2 jobs");
            Path script = site.file(
                    "out/scripts/debug-nodes_alpha_" + new Period(today.minusDays(1), today).inFileNames() + ".sh");
            assertThat(lab.run(script).ok().out())
                    .contains("== Job " + ids.get(0), "== Job " + ids.get(1), "Reason: power supply")
                    .containsPattern("--exclude=.*gpu03");
        } finally {
            lab.run("scontrol", "update", "NodeName=gpu03", "State=RESUME").ok();
        }
    }

    private String sleepOnGpu03(String user) {
        List<String> options = List.of("--parsable", "--no-requeue", "-pgpu", "-t9", "-wgpu03");
        return lab.runAs(user, "sbatch", options, "--wrap", "sleep 500")
                .ok()
                .out()
                .strip();
    }

    private void awaitState(String id, String state) {
        SlurmLab.await(
                "job " + id + " to be " + state,
                () -> lab.run("sacct", "-nXj", id).out().contains(state));
    }
}
