package org.corehours.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Programs.corehoursCommand;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.corehours.scripts.ScriptFile;
import org.corehours.testing.SlurmLab;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Submits the templates to a real Slurm. Stand-ins for the GPU programs log how they were started. */
@Tag("real")
@Tag("slurm")
class RealTemplateTest {
    private static final String USER = "labdmitri_long";

    private final SlurmLab lab = SlurmLab.shared();

    @BeforeAll
    static void standIns() throws IOException {
        Path bin = Files.createDirectories(SlurmLab.shared().folder().resolve("stand-ins"));
        for (String program : List.of("torchrun", "nvidia-smi", "all_reduce_perf", "solver")) {
            ScriptFile.writeOutput(bin.resolve(program), """
                    #!/bin/sh
                    gpus=$CUDA_VISIBLE_DEVICES
                    echo "${0##*/} $SLURMD_NODENAME rank=$PMIX_RANK cpus=$SLURM_CPUS_PER_TASK gpus=$gpus" "$@"
                                        """);
        }
        ScriptFile.writeOutput(bin.resolve("count"), """
                #!/bin/sh
                echo "rank=$PMIX_RANK index=$SLURM_ARRAY_TASK_ID threads=$OMP_NUM_THREADS gpus=$CUDA_VISIBLE_DEVICES"
                """);
    }

    @Test
    void singleNodeRunsOneLauncherForEightGpus() throws IOException {
        String start = " gpu0. rank= cpus=96 gpus=0,1,2,3,4,5,6,7";
        assertThat(log("single-node", submit("single-node")))
                .satisfiesExactly(
                        line -> assertThat(line).matches("nvidia-smi" + start),
                        line -> assertThat(line)
                                .matches("torchrun" + start + " --standalone --nnodes=1 --nproc_per_node=8 train.py"));
    }

    @Test
    void multiNodeStartsFourLaunchersOfEightWorkersWithOneRendezvous() throws IOException {
        int id = submit("multi-node");
        String line = "torchrun gpu0%d rank= cpus=96 gpus=0,1,2,3,4,5,6,7 --nnodes=4 --nproc_per_node=8"
                + " --rdzv_conf=read_timeout=1800,join_timeout=1800 --rdzv_id=%d --rdzv_backend=c10d --rdzv_endpoint=gpu01:%d train.py";
        assertThat(log("multi-node", id))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 4)
                        .mapToObj(node -> line.formatted(node, id, 20_000 + id))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "nccl-test,  --launcher=mpi,                  all_reduce_perf, ' -b 8 -e 8G -f 2 -g 1'",
        "multi-node, --launcher=mpi --command=solver, solver,          ''"
    })
    void pmixStartsOneTaskForEachGpu(String name, String options, String program, String arguments) throws IOException {
        assumePmix();
        assertThat(log(name, submit(name, options.split(" "))))
                .as("the job's log; PMIx needs Debian's libpmix-dev")
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 32)
                        .mapToObj(rank -> "%s gpu0%d rank=%d cpus=12 gpus=0,1,2,3,4,5,6,7%s"
                                .formatted(program, 1 + rank / 8, rank, arguments))
                        .toList());
    }

    @Test
    void cpuRunsOneTaskWithAThreadForEachCpu() throws IOException {
        int id = submitAsWritten("cpu", "--command=count");
        assertThat(log("cpu", id)).containsExactly("rank= index= threads=8 gpus=");
        assertThat(lab.run("scontrol", "show", "job", id).ok().out()).contains("cpu=8,mem=16G,node=1");
    }

    @Test
    void mpiRunsOneRankForEachCpuOfTwoNodes() throws IOException {
        assumePmix();
        int id = submitAsWritten("mpi", "--command=count");
        assertThat(log("mpi", id))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 32)
                        .mapToObj(rank -> "rank=" + rank + " index= threads=1 gpus=")
                        .toList());
        assertThat(lab.run("scontrol", "show", "job", id).ok().out()).contains("cpu=32,mem=64G,node=2");
    }

    @Test
    void arrayRunsEachIndexWithItsOwnLog() throws IOException {
        int id = submitAsWritten("array", "--command=count", "--array=2-6:2");
        for (int index : List.of(2, 4, 6)) {
            assertThat(lab.home(USER).resolve("array-" + id + "_" + index + ".out"))
                    .hasContent("rank= index=" + index + " threads=1 gpus=");
        }
    }

    @Test
    void aSlotSetsTheGpusAndTheWorkers() throws IOException {
        assertThat(log("single-node", submit("single-node", "--slot", "c=0:nv=2-3")))
                .last()
                .asString()
                .contains("gpus=2,3 ", "--nproc_per_node=2 ");
    }

    @Test
    void aJobWithOneGpuLeavesTheRestOfTheNode() {
        int id = submit("single-node", "--gpus-per-node=1", "--gpu-type=h100", "--qos=normal");
        assertThat(lab.run("scontrol", "show", "job", id).ok().out())
                .contains("QOS=normal", "cpu=12,mem=32G,", "gres/gpu:h100=1");
    }

    @Test
    void sbatchReadsAnAwkwardNameAsTyped() throws IOException {
        String name = "a/b 'c' \"d\" \\e #f : $(g) --hold\\";
        int id = submit("single-node", "--job-name", name);
        assertThat(lab.run("squeue", "-h", "-tall", "-j", id, "-o%j").ok().out())
                .isEqualTo(name + "\n");
        assertThat(log("slurm", id)).hasSize(2);
    }

    private void assumePmix() {
        Path plugins = lab.folder().resolve("suite/plugins");
        assumeFalse(
                Files.exists(plugins) && Files.notExists(plugins.resolve("mpi_pmix.so")),
                "Debian's Slurm 26.05 is built without PMIx");
    }

    private int submit(Object... args) {
        return submitAsWritten(args, "--container=none", "--partition=gpu");
    }

    private int submitAsWritten(Object... args) {
        Path script = lab.folder().resolve("job.sbatch");
        lab.run(corehoursCommand(), "template", args, "--output", script).ok();
        String path = "PATH=" + lab.folder().resolve("stand-ins") + ":"
                + lab.environment().get("PATH");
        return Integer.parseInt(lab.runAs(USER, path, "timeout", 600, "sbatch", "--parsable", "--wait", script)
                .ok()
                .out()
                .strip());
    }

    private List<String> log(String prefix, int id) throws IOException {
        return Files.readAllLines(lab.home(USER).resolve(prefix + "-" + id + ".out"));
    }
}
