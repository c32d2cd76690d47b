package org.corehours.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.corehours.host.Failure;
import org.corehours.request.BasePath;
import org.corehours.settings.Settings;
import org.corehours.settings.SettingsFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a site keeps its files. */
final class SiteOptions {
    @Option(
            names = "--basepath",
            paramLabel = "DIR",
            description = "Holds site.yml, state/ and archive/. Default: the current directory.")
    private Path basePath = Path.of(".");

    @Option(
            names = "--config",
            order = HelpOrder.RARE,
            paramLabel = "FILE",
            description = "The settings. Default: site.yml in the base path.")
    private @Nullable Path config;

    Path basePath() {
        return basePath;
    }

    /** This method reads no settings, so that a mistake in them cannot prevent cancelling a mailing. */
    BasePath existingBasePath() {
        if (!Files.isDirectory(basePath)) {
            throw notAFolder();
        }
        return new BasePath(basePath);
    }

    private Failure notAFolder() {
        return Failure.badInput("--basepath " + basePath + " is not a folder");
    }

    Settings settings() {
        if (config == null && !Files.isDirectory(basePath)) {
            throw notAFolder();
        }
        return SettingsFile.find(basePath, config);
    }
}
