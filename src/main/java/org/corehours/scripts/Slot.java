package org.corehours.scripts;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The CPUs, memory and GPUs that a process may use. An absent part restricts nothing, and an empty list of GPUs allows
 * no GPU.
 *
 * <p>A slot is written as for {@code --slot} of CMS's patatrack-scripts.
 */
public record Slot(
        String spec,
        Optional<Long> events,
        Optional<List<Integer>> numa,
        Optional<List<Integer>> mem,
        Optional<List<Integer>> cpus,
        Optional<List<String>> nvidia,
        Optional<List<String>> amd) {
    static final String NVIDIA_VARIABLE = "CUDA_VISIBLE_DEVICES";
    static final String AMD_VARIABLE = "HIP_VISIBLE_DEVICES";

    /** Reads {@code KEY=VALUE} fields joined by colons. An error message starts with {@code source}. */
    public static Slot parse(String source, String spec) {
        Map<Key, Field> fields = new EnumMap<>(Key.class);
        for (String text : spec.isEmpty() ? new String[0] : spec.split(":", -1)) {
            Field field = new Field(source, text);
            if (fields.put(field.key(), field) != null) {
                throw field.wrong("the key " + field.key().fullName() + " is repeated");
            }
        }
        Function<Key, Optional<Field>> given = key -> Optional.ofNullable(fields.get(key));
        return new Slot(
                spec,
                given.apply(Key.EVENTS).map(Field::integer),
                given.apply(Key.NUMA).map(Field::numbers),
                given.apply(Key.MEM).map(Field::numbers),
                given.apply(Key.CPU).map(Field::numbers),
                given.apply(Key.NVIDIA).map(Field::gpus),
                given.apply(Key.AMD).map(Field::gpus));
    }

    /** Returns the environment variables that hide the GPUs outside this slot. */
    public Map<String, String> environment() {
        Map<String, String> variables = new LinkedHashMap<>();
        nvidia.ifPresent(gpus -> variables.put(NVIDIA_VARIABLE, commas(gpus)));
        amd.ifPresent(gpus -> variables.put(AMD_VARIABLE, commas(gpus)));
        return variables;
    }

    /** Returns the command, with numactl before it if the slot needs that. */
    public List<String> confine(List<String> command) {
        List<String> words = new ArrayList<>();
        numa.ifPresent(nodes -> words.addAll(List.of("-N", commas(nodes))));
        mem.ifPresent(nodes -> words.addAll(List.of("-m", commas(nodes))));
        cpus.ifPresent(numbers -> words.addAll(List.of("-C", commas(numbers))));
        if (words.isEmpty()) {
            return command;
        }
        words.add(0, "numactl");
        if (!command.isEmpty() && command.get(0).startsWith("-")) {
            words.add("--");
        }
        words.addAll(command);
        return List.copyOf(words);
    }

    public Optional<String> warning() {
        return nvidia.isPresent() && amd.isPresent()
                ? Optional.of("CUDA_VISIBLE_DEVICES also filters AMD GPUs, so gpu-nvidia and gpu-amd may interfere")
                : Optional.empty();
    }

    /** Describes the slot in words, on one line. */
    public String describe() {
        return String.join(
                "; ",
                events.filter(count -> count >= 0)
                        .map(count -> count + (count == 1 ? " event" : " events"))
                        .orElse("all events"),
                "on " + inWords(numa, "NUMA node"),
                "memory from " + inWords(mem, "NUMA node"),
                inWords(cpus, "CPU"),
                inWords(nvidia, "NVIDIA GPU"),
                inWords(amd, "AMD GPU"));
    }

    private static String inWords(Optional<? extends List<?>> part, String noun) {
        return part.map(members -> switch (members.size()) {
                    case 0 -> "no " + noun;
                    case 1 -> noun + " " + commas(members);
                    default -> noun + "s " + commas(members);
                })
                .orElse("any " + noun);
    }

    private static String commas(List<?> members) {
        return members.stream().map(String::valueOf).collect(joining(","));
    }
}
