package org.corehours.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceCasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases/advice");

    private Site site;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        site = new Site(folder);
    }

    private String mail(String name) throws IOException {
        return mail(name, "2026-03-01", "2026-03-31", "ines");
    }

    private String mail(String name, String start, String end, String user) throws IOException {
        site.write("jobs.psv", Files.readAllBytes(CASES.resolve(name + ".psv")))
                .report("users", "--timezone=UTC", "--start", start, "--end", end)
                .ok();
        return site.prose(user);
    }

    private Map<String, String> row() {
        return site.usage().get(0);
    }

    @Test
    void mpiOutsideSrunIsNotMeasured() throws IOException {
        assertThat(mail("mpi-outside-srun")).doesNotContain("WORTH A LOOK");
        assertThat(row()).containsEntry("CPU-eff", "--").containsEntry("mem-eff", "--");
    }

    @Test
    void mpiGetsFewerTasksAndKeepsItsMemory() throws IOException {
        assertThat(mail("mpi-tasks"))
                .contains(
                        "busy 25%",
                        "nodes, tasks and memory with: #SBATCH --nodes=1 #SBATCH --ntasks=16 #SBATCH --mem=77G")
                .doesNotContain("--cpus-per-task");
    }

    @Test
    void justOver100PercentIs100() throws IOException {
        assertThat(mail("just-over-100")).doesNotContain("WORTH A LOOK");
        assertThat(row()).containsEntry("CPU-eff", "95%");
    }

    @Test
    void aKilledStepKeepsItsCpuTimeAndItsTimeoutIsAFinding() throws IOException {
        assertThat(mail("killed-step"))
                .contains("* Timeouts. 100% of the CPU time", "2,304 CPU-hours", "ignore this", "sacct -M elm -j 29 ")
                .doesNotContain("Idle CPUs");
        assertThat(row()).containsEntry("CPU-eff", "99%");
    }

    @Test
    void memoryIsThatOfOneNode() throws IOException {
        assertThat(mail("memory-on-four-nodes"))
                .contains("any measured job was 10 GB", "used 10 GB of 200 GB on a node", "like keeping 102 GB")
                .contains("replace the lines for memory with: #SBATCH --mem=12G", "as many tasks as before")
                .doesNotContain("GB-h");
    }

    @Test
    void aStepKilledForMemoryStopsTheMemLine() throws IOException {
        assertThat(mail("step-out-of-memory"))
                .contains("killed for lack of memory with 256 GB")
                .doesNotContain("--mem");
    }

    @Test
    void aGpuPartitionWithoutGpusGetsAWarningAndNoAdvice() throws IOException {
        assertThat(mail("untracked-gpus")).doesNotContain("WORTH A LOOK");
        assertThat(site.read("out/digest.txt").replaceAll("\\s+", " "))
                .contains("the partition gpu on elm has no GPUs on record");
    }

    @Test
    void aPeakOfZeroCountsWhereTheModelReports() throws IOException {
        assertThat(mail("gpu-never-used")).contains("* Idle GPUs. The GPUs were never used, which left 200 GPU-hours");
    }

    @Test
    void aPeakIsAnUpperBoundAndNoEfficiency() throws IOException {
        assertThat(mail("gpu-one-of-four"))
                .contains("busy at most 25% of the time, which left at least 302 GPU-hours idle")
                .doesNotContain("#SBATCH --g");
        assertThat(row()).containsEntry("GPU-eff", "--");
    }

    @Test
    void gpusThatNeverReportAreNotIdle() throws IOException {
        assertThat(mail("gpu-always-zero")).doesNotContain("WORTH A LOOK");
    }

    @Test
    void olderColumnsStandInForAllocTres() throws IOException {
        mail("alloc-gres");
        assertThat(row()).containsEntry("gpu-seconds", "72000");
        mail("req-mem");
        assertThat(row()).containsEntry("mem-eff", "25%");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            gpu:a100:2(IDX:0,1),nic:1; 8Gn; 2; 25%
            gpu:2080:1,gpu:v100:2;     8G;  3; 50%
            gpu;                       0n;  1; --
            7696487:4;                 1Gc; 4; 50%
            gpu_mem:4,mps:100;         0?;  0; --
            """)
    void olderColumnsHaveManySpellings(String gres, String memory, int gpus, String efficiency) {
        site.write("jobs.psv", """
                JobID|User|Start|ElapsedRaw|NNodes|NCPUS|NTasks|TotalCPU|MaxRSS|AllocGRES|ReqMem
                1|ada|2026-11-03T00:00:00|3600|2|8||04:00:00||%s|%s
                1.0||2026-11-03T00:00:00|3600|2|8|4|04:00:00|1G||
                """.formatted(gres, memory)).report("sponsors").ok();
        assertThat(row()).containsEntry("gpu-seconds", "" + 3600 * gpus).containsEntry("mem-eff", efficiency);
    }

    @Test
    void aResizedJobsStepsBelongToAllItsRuns() throws IOException {
        mail("resized", "2026-11-01", "2026-11-30", "labpi1");
        assertThat(row()).containsEntry("CPU-eff", "55%").containsEntry("cpu-measured", "100%");
        mail("resized", "2026-11-01", "2026-11-15", "labpi1");
        assertThat(row()).as("the job ends after the period").containsEntry("CPU-eff", "--");
    }

    @Test
    void aResizedJobIsTheSameWhereItsLaterRunRepeatsTheStartAndComesFirst() throws IOException {
        List<String> lines = Files.readAllLines(CASES.resolve("resized.psv"));
        String later =
                lines.get(3).replace("|615000|", "|1050000|").replace("1794546000|1795161000", "1794111000|1795161000");
        site.write("jobs.psv", String.join("\n", lines.get(0), later, lines.get(1), lines.get(2), ""))
                .report("sponsors")
                .ok();
        assertThat(row()).containsEntry("CPU-eff", "55%");
    }
}
