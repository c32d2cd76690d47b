package org.corehours.scripts;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The keys of a slot, each with its full name first and then its aliases. */
enum Key {
    EVENTS("events", "e"),
    NUMA("numa", "n"),
    MEM("mem", "m"),
    CPU("cpu", "cpus", "c"),
    NVIDIA("gpu-nvidia", "nv"),
    AMD("gpu-amd", "amd");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> names;

    Key(String... names) {
        this.names = List.of(names);
    }

    static Optional<Key> named(String name) {
        return Arrays.stream(values()).filter(key -> key.names.contains(name)).findFirst();
    }

    static String allNames() {
        return Arrays.stream(values()).map(key -> String.join("/", key.names)).collect(joining(", "));
    }

    String fullName() {
        return names.get(0);
    }
}
