package org.corehours.app;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.scripts.SbatchSettings;
import org.corehours.scripts.SbatchTemplates;
import org.corehours.scripts.ScriptFile;
import org.corehours.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options stay text here, so that they and the site's defaults go through the same checks. */
@Command(
        name = "template",
        abbreviateSynopsis = true,
        header = "Writes an sbatch script, or lists the templates.",
        description = {
            "The sbatch section of the settings replaces the defaults of the templates with GPUs."
                    + " cpu, mpi and array take only its account, image and mounts."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  corehours template",
            "  corehours template cpu --cpus-per-node 4 --command './solver input.dat' | sbatch",
            "  corehours template array --array 1-100 --command sweep.py | sbatch",
            "  corehours template single-node --command 'train.py --epochs 3' | sbatch",
            "  corehours template multi-node --nodes 2 --launcher mpi --output train.sbatch",
            "  corehours template nccl-test --partition gpu --container none"
        })
final class TemplateCommand implements Runnable {
    private final Host host;
    private final Map<String, String> given = new HashMap<>();

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "With GPUs: single-node, multi-node or nccl-test. Without: cpu, mpi or array.")
    private @Nullable String name;

    @Option(names = "--output", paramLabel = "FILE", description = "Write an executable file in place of printing.")
    private @Nullable Path output;

    @Mixin
    private SiteOptions site = new SiteOptions();

    TemplateCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        if (name == null) {
            list();
            return;
        }
        Console console = new Console(host, false);
        // Settings that an option names must be readable, so that no job is submitted without them.
        Settings settings = site.isNamed() ? site.settings() : site.trustedSettings(console);
        String script = SbatchTemplates.one(
                name, given, settings.get(SbatchSettings.class).options(), new Warnings(console)::add);
        if (output == null) {
            host.out().print(script);
        } else {
            ScriptFile.writeOutput(output, script);
        }
    }

    private void list() {
        if (output != null || !given.isEmpty()) {
            throw Failure.badInput("these options need the NAME of a template:\n"
                    + SbatchTemplates.listing().strip());
        }
        host.out().print(SbatchTemplates.listing());
    }

    // The options have order numbers, because reflection lists methods in no fixed order.

    @Option(names = "--job-name", order = 1, paramLabel = "NAME", description = "Default: the template's name.")
    void jobName(String value) {
        given.put("job-name", value);
    }

    @Option(names = "--partition", order = 2, paramLabel = "NAME", description = "Default: Slurm's own choice.")
    void partition(String value) {
        given.put("partition", value);
    }

    @Option(names = "--account", order = 3, paramLabel = "NAME", description = "Default: Slurm's own choice.")
    void account(String value) {
        given.put("account", value);
    }

    @Option(names = "--qos", order = 4, paramLabel = "NAME", description = "Default: Slurm's own choice.")
    void qos(String value) {
        given.put("qos", value);
    }

    @Option(
            names = "--nodes",
            order = 5,
            paramLabel = "N",
            description = "For multi-node and nccl-test (default: 4), and for mpi (default: 2).")
    void nodes(String value) {
        given.put("nodes", value);
    }

    @Option(names = "--gpus-per-node", order = 6, paramLabel = "N", description = "Default: 8.")
    void gpusPerNode(String value) {
        given.put("gpus-per-node", value);
    }

    @Option(names = "--gpu-type", order = 7, paramLabel = "NAME", description = "Such as h100. Default: any.")
    void gpuType(String value) {
        given.put("gpu-type", value);
    }

    @Option(
            names = "--cpus-per-node",
            order = 8,
            paramLabel = "N",
            description = "Default: 12 for each GPU; 8 for cpu, 16 for mpi and 1 for array.")
    void cpusPerNode(String value) {
        given.put("cpus-per-node", value);
    }

    @Option(
            names = "--mem",
            order = 9,
            paramLabel = "SIZE",
            description =
                    "On each node, such as 64G. Default: all of it with all of a node's GPUs, or else 32G for each GPU. Without GPUs: 2G for each CPU.")
    void mem(String value) {
        given.put("mem", value);
    }

    @Option(
            names = "--time",
            order = 10,
            paramLabel = "TIME",
            description = "As Slurm writes it, such as 90, 04:00:00 or 2-12.")
    void time(String value) {
        given.put("time", value);
    }

    @Option(
            names = "--command",
            order = 11,
            paramLabel = "TEXT",
            description =
                    "What each worker runs. Quotes group words; nothing is expanded. Default: train.py, all_reduce_perf or ./my-program.")
    void command(String value) {
        given.put("command", value);
    }

    @Option(
            names = "--launcher",
            order = 12,
            paramLabel = "KIND",
            description = "For multi-node: torchrun (the default) or mpi.")
    void launcher(String value) {
        given.put("launcher", value);
    }

    @Option(
            names = "--container",
            order = 13,
            paramLabel = "KIND",
            description = "pyxis, apptainer or none. Default: pyxis with GPUs, and none without.")
    void container(String value) {
        given.put("container", value);
    }

    @Option(
            names = "--image",
            order = 14,
            paramLabel = "IMAGE",
            description = "The container's image. Default: NVIDIA's PyTorch image, or pytorch.sif for Apptainer.")
    void image(String value) {
        given.put("image", value);
    }

    @Option(
            names = "--mounts",
            order = 15,
            paramLabel = "LIST",
            description =
                    "The container's folders, as OUTSIDE:INSIDE pairs separated by commas. Without --workdir, the folder from which you submit is mounted too.")
    void mounts(String value) {
        given.put("mounts", value);
    }

    @Option(
            names = "--workdir",
            order = 16,
            paramLabel = "DIR",
            description = "Where the tasks start. Default: where the job is submitted.")
    void workdir(String value) {
        given.put("workdir", value);
    }

    @Option(
            names = "--ib-hca",
            order = 17,
            paramLabel = "LIST",
            description =
                    "NCCL_IB_HCA, such as =mlx5_0,mlx5_3. Without the =, mlx5_1 also selects mlx5_10. Default: NCCL chooses.")
    void ibHca(String value) {
        given.put("ib-hca", value);
    }

    @Option(
            names = "--slot",
            order = 18,
            paramLabel = "SPEC",
            description =
                    "Confine each task to this slot; see corehours slot --help. With Pyxis, the image must have numactl.")
    void slot(String value) {
        given.put("slot", value);
    }

    @Option(
            names = "--array",
            order = 19,
            paramLabel = "INDEXES",
            description = "For array: as Slurm writes them, such as 1-100 or 1,5,9. Default: 1-10.")
    void array(String value) {
        given.put("array", value);
    }
}
