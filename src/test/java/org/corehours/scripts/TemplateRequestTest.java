package org.corehours.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import java.nio.file.Path;
import org.corehours.platform.Disk;
import org.corehours.testing.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a template asks for, given the site's defaults and the command line. */
class TemplateRequestTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                | single-node                           | --mem=0    |
            ''                | single-node --gpus-per-node=1         | --mem=32G  |
            ''                | nccl-test --gpus-per-node=4           | --mem=128G |
            gpus-per-node: 4  | multi-node                            | --mem=0    |
            gpus-per-node: 4  | multi-node --gpus-per-node=4          | --mem=0    |
            gpus-per-node: 4  | multi-node --gpus-per-node=6          | --mem=192G |
            gpus-per-node: 16 | multi-node --gpus-per-node=8          | --mem=256G |
            mem: 0            | single-node --gpus-per-node=2         | --mem=64G  |
            mem: 900G         | single-node                           | --mem=900G |
            mem: 900G         | single-node --gpus-per-node=1 --mem=9G | --mem=9G  |
            mem: 900G         | single-node --gpus-per-node=1         | --mem=900G | sbatch.mem goes with 8 GPUs
            cpus-per-node: 96 | single-node --gpus-per-node=1 | --cpus-per-task=96 | a smaller --cpus-per-node
            ''                | single-node --gpus-per-node=1 --mem=0 | --mem=0    | all of a node's memory
            qos: long         | single-node                           | --qos=long |
            qos: long         | single-node --qos=short               | --qos=short |
            gpu-type: h100    | nccl-test                             | --gpus-per-node=h100:8 |
            gpu-type: h100    | single-node --gpu-type=1g.10gb        | --gpus-per-node=1g.10gb:8 |
            ''                | nccl-test --ib-hca=mlx5_0,mlx5_1:1    | --nodes=4  | also matches mlx5_10
            ''                | nccl-test --ib-hca=^=mlx5_1           | --nodes=4  |
            ''                | nccl-test --ib-hca=mlx5               | --nodes=4  |
            """)
    void asksForItsShareAndWarnsOfMore(String site, String args, String directive, String warning) {
        Disk.write(folder.resolve("site.yml"), "sbatch: {" + site + "}\n");
        Outcome outcome = template(args);
        assertThat(outcome.out().lines())
                .filteredOn(line -> line.startsWith("#SBATCH " + directive.split("=")[0] + "="))
                .containsExactly("#SBATCH " + directive);
        if (warning == null) {
            assertThat(outcome.err()).isEmpty();
        } else {
            assertThat(outcome.err()).contains(warning);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--container=pyxis,                 all_reduce_perf_mpi",
        "--container=apptainer,             all_reduce_perf_mpi",
        "--image=/i/nvidia+pytorch+25.sqsh, all_reduce_perf_mpi",
        "--image=/i/nccl-tests.sqsh,        all_reduce_perf",
        "--container=none,                  all_reduce_perf"
    })
    void theNcclTestRunsTheBuildWithMpi(String option, String program) {
        assertThat(template("nccl-test " + option).out()).endsWith(" " + program + " -b 8 -e 8G -f 2 -g 1\n");
    }

    private Outcome template(String args) {
        return corehours("template", "--basepath", folder, args.split(" ")).ok();
    }
}
