package org.corehours.app;

import picocli.CommandLine.Option;

/** {@code --quiet}. */
final class QuietOption {
    @Option(names = "--quiet", description = "Print only warnings and errors.")
    boolean isSet;
}
