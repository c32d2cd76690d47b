package org.corehours.scripts;

import java.util.Locale;
import java.util.Optional;
import org.corehours.platform.Shell;

/**
 * The kind of container in which the job's tasks run.
 *
 * <p>The options of Pyxis must be on the {@code srun} line. If sbatch itself starts the container, there is no srun inside it.
 */
enum Container {
    PYXIS,
    APPTAINER,
    NONE;

    private static final String SUBMIT_FOLDER_MOUNT = "\"$PWD:$PWD\"";

    static Container of(Options options) {
        return options.get("container")
                .map(value -> value.oneOf(values()))
                .orElse(options.template().usesGpus() ? PYXIS : NONE);
    }

    /** Whether the image is NVIDIA's PyTorch image, judging by its name. Both default images are PyTorch images. */
    boolean isPyTorch(Options options) {
        return this != NONE && image(options).toLowerCase(Locale.ROOT).contains("pytorch");
    }

    /** Returns the image, quoted for the shell. The methods below also return shell text. */
    String image(Options options) {
        Optional<Value> image = options.get("image");
        if (image.isPresent() && image.get().text().startsWith("-")) {
            throw image.get().not("the name or path of an image");
        }
        return Shell.alwaysQuote(
                image.map(Value::text).orElse(this == PYXIS ? "nvcr.io#nvidia/pytorch:24.07-py3" : "pytorch.sif"));
    }

    /** The folder that the job was submitted from is mounted too, unless the tasks start in another folder. */
    static String mounts(Options options) {
        return options.text("mounts")
                .map(Shell::alwaysQuote)
                .map(mounts -> options.get("workdir").isPresent() ? mounts : mounts + "," + SUBMIT_FOLDER_MOUNT)
                .orElse(SUBMIT_FOLDER_MOUNT);
    }

    static String workdir(Options options) {
        return options.text("workdir").map(Shell::alwaysQuote).orElse("$PWD");
    }
}
