package org.corehours.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.corehours.request.ReportRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option that silences a job, together with the {@code --verbose} that every command has. */
final class OutputOptions {

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--quiet", description = "Print only warnings and errors.")
    private boolean quiet;

    boolean isQuiet() {
        return quiet;
    }

    /** {@code folder} is the value of {@code --out}. */
    ReportRequest.Output into(@Nullable Path folder) {
        Main main = (Main) Objects.requireNonNull(command).root().userObject();
        return new ReportRequest.Output(Optional.ofNullable(folder), quiet, main.isVerbose());
    }
}
