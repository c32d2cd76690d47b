package org.corehours.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The templates without GPUs. */
class CpuTemplatesTest {
    private static final Map<String, String> GPU_SITE = Map.ofEntries(
            Map.entry("job-name", "train"),
            Map.entry("partition", "h100"),
            Map.entry("account", "physics"),
            Map.entry("qos", "gpu-long"),
            Map.entry("nodes", "3"),
            Map.entry("gpus-per-node", "4"),
            Map.entry("gpu-type", "h100"),
            Map.entry("cpus-per-node", "96"),
            Map.entry("mem", "900G"),
            Map.entry("time", "2-0"),
            Map.entry("command", "fit.py"),
            Map.entry("image", "site.sif"),
            Map.entry("mounts", "/data:/data"),
            Map.entry("workdir", "/workspace"),
            Map.entry("container", "pyxis"),
            Map.entry("launcher", "torchrun"),
            Map.entry("ib-hca", "mlx5_1"),
            Map.entry("slot", "nv=0"));

    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu   | nodes         | 1           | --nodes=1 --ntasks-per-node=1 --cpus-per-task=8 --mem=16G --time=04:00:00 --output=%x-%j.out
            cpu   | cpus-per-node | 3           | --nodes=1 --ntasks-per-node=1 --cpus-per-task=3 --mem=6G
            cpu   | mem           | 500M        | --cpus-per-task=8 --mem=500M
            mpi   | launcher      | mpi         | --nodes=2 --ntasks-per-node=16 --cpus-per-task=1 --mem=32G
            mpi   | cpus-per-node | 5           | --nodes=2 --ntasks-per-node=5 --cpus-per-task=1 --mem=10G
            array | time          | 5           | --array=1-10 --nodes=1 --ntasks-per-node=1 --cpus-per-task=1 --mem=2G --time=5 --output=%x-%A_%a.out
            array | array         | 0,4-16:4%2  | --array=0,4-16:4%2
            array | job-name      | a/b         | --output=slurm-%A_%a.out
            """)
    void asksForItsSize(String name, String option, String value, String directives) {
        assertThat(script(name, Map.of(option, value), Map.of())
                        .lines()
                        .filter(line -> line.startsWith("#SBATCH "))
                        .map(line -> line.substring("#SBATCH ".length())))
                .containsSequence(directives.split(" "));
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"cpu, false", "mpi, true", "array, false"})
    void ofASitesDefaultsForGpuJobsOnlyTheAccountApplies(String name, boolean usesMpi) {
        String script = script(name, Map.of(), GPU_SITE);
        assertThat(script)
                .isEqualTo(script(name, Map.of("account", "physics"), Map.of()))
                .doesNotContainIgnoringCase("gpu", "nccl", "container", "apptainer")
                .endsWith(" ./my-program\n");
        assertThat(script.contains("srun --mpi=pmix")).isEqualTo(usesMpi);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aContainerThatIsAskedForHasTheSitesImageAndNoGpuDriver() {
        assertThat(script("cpu", Map.of("container", "apptainer", "command", "fit.py"), GPU_SITE))
                .contains("site.sif", "/data:/data", "apptainer exec --bind")
                .endsWith(" python3 fit.py\n");
    }

    @Test
    void warnsOfAllMemoryAndOfOptionsWithoutEffect() {
        assertThat(script("cpu", Map.of("mem", "0", "image", "x.sif", "ib-hca", "mlx5"), Map.of()))
                .contains("--mem=0\n");
        assertThat(String.join("\n", warnings))
                .contains("all of a node's memory", "--image has no effect", "--ib-hca has no effect");
    }

    private String script(String name, Map<String, String> given, Map<String, String> site) {
        return SbatchTemplates.one(name, given, site, warnings::add);
    }
}
