package org.corehours.slurm;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The output of {@code show config}, from scontrol or from sacctmgr. */
public record SlurmConfig(String text) {

    /** Returns the value on the first line whose name matches the pattern. */
    public Optional<String> get(String namePattern) {
        return all(namePattern).findFirst();
    }

    Stream<String> all(String namePattern) {
        return Pattern.compile("(?m)^" + namePattern + " *= *(.*)")
                .matcher(text)
                .results()
                .map(line -> line.group(1).strip());
    }
}
