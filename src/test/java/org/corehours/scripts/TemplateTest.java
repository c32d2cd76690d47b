package org.corehours.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.corehours.testing.Cli.corehours;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.corehours.platform.Shell;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
    private static final String AWKWARD = "it's \"$(touch ran)\" `touch ran` \\ #{{x}} ~";

    @TempDir
    Path folder;

    @Test
    void listsTheTemplates() {
        assertThat(corehours("template").ok().out().lines().map(line -> line.split(" ")[0]))
                .containsExactly("single-node", "multi-node", "nccl-test", "cpu", "mpi", "array");
        assertThat(corehours("template", "--nodes", 2).expect(2).err()).contains("need the NAME");
        assertThat(template("big").expect(2).err()).contains("unknown template \"big\"", "nccl-test");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            single-node,                                        1, 8, 1, 96, 04:00:00
            multi-node,                                         4, 8, 1, 96, 12:00:00
            multi-node --launcher mpi,                          4, 8, 8, 12, 12:00:00
            nccl-test,                                          4, 8, 8, 12, 00:15:00
            single-node --gpus-per-node 2 --time 1-12,          1, 2, 1, 24, 1-12
            nccl-test --nodes 2 --gpus-per-node 4 --cpus-per-node 64, 2, 4, 4, 16, 00:15:00
            nccl-test --slot nv=0-1,                            4, 8, 2, 48, 00:15:00
            """)
    void countsAreDerived(String args, int nodes, int gpus, int tasks, int cpus, String time) {
        assertThat(directives(template((Object) args.split(" ")).ok().out()))
                .contains("--nodes=" + nodes, "--gpus-per-node=" + gpus, "--ntasks-per-node=" + tasks)
                .contains("--cpus-per-task=" + cpus, "--time=" + time, "--output=%x-%j.out");
    }

    @Test
    void pyxisOptionsGoOnSrun() {
        assertThat(srunArguments("multi-node", "--image", "i.sqsh", "--mounts", "/a:/b"))
                .containsExactly(
                        "--cpus-per-task=12",
                        "--kill-on-bad-exit=1",
                        "--container-image=i.sqsh",
                        "--container-mounts=/a:/b," + folder + ":" + folder,
                        "--container-workdir=" + folder,
                        "torchrun",
                        "--nnodes=4",
                        "--nproc_per_node=8",
                        "--rdzv_conf=read_timeout=1800,join_timeout=1800",
                        "--rdzv_id=81663",
                        "--rdzv_backend=c10d",
                        "--rdzv_endpoint=n1:21663",
                        "train.py");
    }

    @Test
    void aSlotGoesBetweenSrunAndApptainer() {
        assertThat(srunArguments("single-node", "--container=apptainer", "--slot=n=0:nv=2-3", "--workdir=/w"))
                .containsSequence("env", "CUDA_VISIBLE_DEVICES=2,3", "numactl", "-N", "0", "apptainer", "exec", "--nv")
                .containsSequence("--pwd", "/w", "pytorch.sif", "torchrun")
                .contains("--nproc_per_node=2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            torchrun | a.py  -n 'b c' "d\\"e" f\\ g '' | --rdzv_endpoint=n1:21663,a.py,-n,b c,d"e,f g,
            torchrun | -m pkg                        | --rdzv_endpoint=n1:21663,-m,pkg
            torchrun | python a.py                   | --no_python,python,a.py
            mpi      | a.py $HOME *                  | --kill-on-bad-exit=1,python3,a.py,$HOME,*
            mpi      | ./solver; ls                  | --kill-on-bad-exit=1,./solver;,ls
            """)
    void theCommandIsSplitButNotExpanded(String launcher, String command, String lastWords) {
        assertThat(srunArguments("multi-node", "--container=none", "--launcher", launcher, "--command=" + command))
                .endsWith(lastWords.split(",", -1));
    }

    @Test
    void ncclChoosesItsNetworkUnlessItIsGiven() {
        for (String name : List.of("multi-node", "nccl-test")) {
            assertThat(template(name, "--gpus-per-node", 2).ok().out().lines())
                    .filteredOn(line -> line.startsWith("export NCCL"))
                    .containsExactly("export NCCL_DEBUG=INFO");
            assertThat(SbatchTemplates.all(Map.of()).get(name))
                    .contains("\n# export NCCL_IB_HCA=", "\n# export NCCL_SOCKET_IFNAME=");
            assertThat(SbatchTemplates.all(Map.of("ib-hca", "=mlx5_3")).get(name))
                    .contains("\nexport NCCL_IB_HCA='=mlx5_3'\n");
        }
        assertThat(template("nccl-test", "--ib-hca", "=mlx5_4").ok().out()).contains("NCCL_IB_HCA='=mlx5_4'\n");
        assertThat(template("single-node").ok().out()).doesNotContain("NCCL");
    }

    @Test
    void awkwardTextStaysText() {
        assertThat(srunArguments(
                        "nccl-test",
                        List.of("--image", AWKWARD, "--mounts", AWKWARD, "--workdir", AWKWARD, "--ib-hca", AWKWARD),
                        List.of("--job-name", AWKWARD, "--command", "x " + Shell.quote(AWKWARD))))
                .contains("--container-image=" + AWKWARD, "--container-mounts=" + AWKWARD)
                .endsWith("--container-workdir=" + AWKWARD, "x", AWKWARD);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aJobNameCannotMoveTheLog() {
        assertThat(directives(
                        template("single-node", "--job-name", "a/b --hold").ok().out()))
                .contains("--job-name=\"a/b --hold\"", "--output=slurm-%j.out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "job-name",
                "partition",
                "account",
                "qos",
                "gpu-type",
                "mem",
                "nodes",
                "gpus-per-node",
                "cpus-per-node",
                "time",
                "command",
                "image",
                "mounts",
                "workdir",
                "container",
                "launcher",
                "ib-hca",
                "slot"
            })
    void noOptionCanAddALine(String option) {
        String text = "1\n#SBATCH --hold";
        assertThat(template("multi-node", "--" + option, text).expect(2).err()).startsWith("corehours: --" + option);
        assertThatThrownBy(() -> SbatchTemplates.all(Map.of(option, text))).hasMessageStartingWith("sbatch." + option);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            multi-node  | --nodes=0             | --nodes must be a whole number from 1
            multi-node  | --nodes=99999999999   | --nodes must be a whole number from 1
            single-node | --nodes=2             | --nodes must be 1 for single-node
            multi-node  | --gpus-per-node=x     | --gpus-per-node must be a whole number
            nccl-test   | --cpus-per-node=7     | --cpus-per-node must be at least 8
            multi-node  | --mem=1.5G            | --mem must be a size such as 64G
            multi-node  | --gpu-type=h100:4     | --gpu-type must be one type of GPU
            multi-node  | --time=4h             | --time must be a Slurm time
            multi-node  | --partition=          | --partition must not be empty
            multi-node  | --container=docker    | --container must be one of pyxis, apptainer, none
            single-node | --launcher=mpi        | --launcher mpi is for multi-node
            multi-node  | --image=--nv          | --image must be the name or path
            multi-node  | --command=echo it's   | --command has a quote that is not closed
            multi-node  | --command=A=1 run     | --command must start with a program
            nccl-test   | --command=--pty bash  | --command must start with a program
            multi-node  | --command=a : b       | --command must not hold a lone colon
            multi-node  | --slot=n=3-1          | --slot: field "n=3-1"
                        cpu         | --nodes=2             | --nodes must be 1 for cpu; mpi takes more
            array       | --gpus-per-node=1     | --gpus-per-node is for a template with GPUs, not array
            mpi         | --gpu-type=h100       | --gpu-type is for a template with GPUs
            mpi         | --launcher=torchrun   | --launcher torchrun is for multi-node
            multi-node  | --launcher=none       | --launcher must be one of torchrun, mpi,
            cpu         | --slot=nv=0           | --slot names GPUs, and cpu has none
            cpu         | --array=1-3           | --array is for the template array, not cpu
            array       | --array=1-3 --hold    | --array must be indexes such as
            multi-node  | --slot=nv=            | --slot leaves the job no GPU
            multi-node  | --slot=amd=8          | --slot names GPUs beyond the job's 8
            """)
    void aBadOptionIsNamed(String name, String option, String message) {
        Outcome outcome = template(name, option).expect(2);
        assertThat(outcome.err()).contains(message);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void warnsOfWhatWillNotWorkAsTyped() {
        assertThat(template("nccl-test", "--container=none", "--image=x", "--cpus-per-node=20", "--command=a && b")
                        .ok()
                        .err())
                .contains("--image has no effect", "20 CPUs do not divide among 8 tasks", "not run by a shell");
    }

    @Test
    void siteDefaultsApplyWhereTheyMakeSense() throws IOException {
        Files.writeString(folder.resolve("site.yml"), """
                sbatch:
                  partition: gpu
                  account: 007
                  nodes: 2
                  launcher: mpi
                  command: >
                    fit.py
                    --fast
                """);
        assertThat(template("multi-node", "--partition", "big").ok().out())
                .contains(
                        "\n#SBATCH --partition=big\n", "=007\n", "--nodes=2", "--mpi=pmix", "python3 fit.py --fast\n");
        assertThat(template("single-node").ok().out())
                .contains("\n#SBATCH --partition=gpu\n", "--nodes=1", "torchrun --standalone", "fit.py");
        assertThat(template("nccl-test").ok().out())
                .contains("--nodes=2")
                .endsWith("all_reduce_perf_mpi -b 8 -e 8G -f 2 -g 1\n");
    }

    @Test
    void theMonthlyJobGetsTheSameScripts() {
        assertThat(SbatchTemplates.all(Map.of()))
                .containsExactly(
                        Map.entry("single-node", template("single-node").out()),
                        Map.entry("multi-node", template("multi-node").out()),
                        Map.entry("nccl-test", template("nccl-test").out()),
                        Map.entry("cpu", template("cpu").out()),
                        Map.entry("mpi", template("mpi").out()),
                        Map.entry("array", template("array").out()));
    }

    private Outcome template(Object... args) {
        return corehours("template", "--basepath", folder, args);
    }

    private static List<String> directives(String script) {
        return script.lines()
                .filter(line -> line.startsWith("#SBATCH "))
                .map(line -> line.substring("#SBATCH ".length()))
                .toList();
    }

    /** Runs the script as Slurm would, with an srun that prints its arguments. */
    private List<String> srunArguments(Object... args) {
        ScriptFile.write(folder.resolve("srun"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        ScriptFile.write(folder.resolve("scontrol"), "#!/bin/sh\nprintf 'n%s\\n' 1 2 3 4\n");
        ScriptFile.write(folder.resolve("nvidia-smi"), "#!/bin/sh\n");
        template(args, "--output", folder.resolve("job")).ok();
        Map<String, String> job = Map.of(
                "PATH", folder + ":/usr/bin:/bin",
                "SLURM_JOB_ID", "81663",
                "SLURM_JOB_NODELIST", "n[1-4]",
                "SLURM_JOB_NUM_NODES", "4",
                "SLURM_GPUS_ON_NODE", "8",
                "SLURM_CPUS_PER_TASK", "12");
        return Programs.run(job, "env", "-C", folder, "./job")
                .ok()
                .out()
                .lines()
                .toList();
    }
}
