package org.corehours.scripts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The GPUs that this process was given, for example by Slurm. A slot replaces the variable that lists them, and its
 * numbers are not positions in that list. A slot can therefore name another job's GPU.
 */
public record InheritedGpus(String variable, List<String> gpus) {
    /** The list ends at the first member that is not a GPU, such as -1 or Slurm's NoDevFiles. */
    private static final Pattern GPU = Pattern.compile("\\d{1,9}|(GPU|MIG)-.+");

    public static List<String> warnings(Slot slot, Map<String, String> environment) {
        List<String> warnings = new ArrayList<>();
        slot.nvidia()
                .flatMap(named -> warning(Slot.NVIDIA_VARIABLE, named, environment))
                .ifPresent(warnings::add);
        slot.amd()
                .flatMap(named -> warning(Slot.AMD_VARIABLE, named, environment))
                .ifPresent(warnings::add);
        return warnings;
    }

    private static Optional<String> warning(String variable, List<String> named, Map<String, String> environment) {
        return Optional.ofNullable(environment.get(variable))
                .map(value -> Arrays.stream(value.split(","))
                        .map(String::strip)
                        .takeWhile(GPU.asMatchPredicate())
                        .toList())
                .flatMap(gpus -> new InheritedGpus(variable, gpus).warning(named));
    }

    private Optional<String> warning(List<String> named) {
        List<String> others = named.stream()
                .distinct()
                .filter(gpu -> gpus.stream().noneMatch(mine -> same(mine, gpu)))
                .toList();
        if (others.isEmpty()) {
            return Optional.empty();
        }
        // Only the driver knows which number goes with which UUID.
        boolean certain =
                others.stream().allMatch(gpu -> gpus.stream().allMatch(mine -> isNumber(mine) == isNumber(gpu)));
        String verb = others.size() == 1 ? " is" : " are";
        return Optional.of((others.size() == 1 ? "GPU " : "GPUs ") + String.join(",", others)
                + (certain ? verb : " may be") + " outside the inherited " + variable
                + (gpus.isEmpty() ? ", which allows none" : "=" + String.join(",", gpus))
                + ", and may belong to another job");
    }

    /** Whether two names mean the same GPU. A UUID may be abbreviated. */
    private static boolean same(String one, String other) {
        if (isNumber(one) && isNumber(other)) {
            return Integer.parseInt(one) == Integer.parseInt(other);
        }
        return one.regionMatches(true, 0, other, 0, Math.min(one.length(), other.length()));
    }

    private static boolean isNumber(String gpu) {
        return Character.isDigit(gpu.charAt(0));
    }
}
