package org.corehours.fuzz;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.corehours.platform.Failure;

/** What is parsed by hand. Each has a folder under resources/fuzz, with its seeds and the inputs that once broke it. */
enum Target {
    TEXT_EXPORT(Readers::export),
    JSON_EXPORT(Readers::export),
    JOBSTATS((input, folder) -> Readers.jobstats(input)),
    SHEETS(Readers::sheets),
    ALLOCATIONS(Readers::allocations),
    SETTINGS(Readers::settings),
    SLOT((input, folder) -> Readers.slot(input)),
    SLURM_OUTPUT(Readers::slurmOutput);

    private final BiConsumer<byte[], Path> reader;

    Target(BiConsumer<byte[], Path> reader) {
        this.reader = reader;
    }

    static Target named(String folderName) {
        return valueOf(folderName.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Any input must end in a result or a {@link Failure}. Whatever else is thrown is a finding. */
    void read(byte[] input, Path scratch) {
        Readers.orRefused(() -> reader.accept(input, scratch));
    }
}
