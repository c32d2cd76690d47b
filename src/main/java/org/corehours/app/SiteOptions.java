package org.corehours.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Optional;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a site keeps its files. */
final class SiteOptions {
    @Option(
            names = "--basepath",
            paramLabel = "DIR",
            description = "The folder of site.yml, state/ and archive/. Default: the current directory.")
    private @Nullable Path basePath;

    @Option(
            names = "--config",
            order = HelpOrder.RARE,
            paramLabel = "FILE",
            description = "The settings. Default: site.yml in the base path.")
    private @Nullable Path config;

    Path basePath() {
        return basePath == null ? Path.of(".") : basePath;
    }

    Archive archive() {
        return SiteConfiguration.archiveIn(new BasePath(basePath()));
    }

    /** Whether an option says where the settings are. */
    boolean isNamed() {
        return basePath != null || config != null;
    }

    /** This method reads no settings, so that a mistake in them cannot prevent cancelling a mailing. */
    BasePath existingBasePath() {
        if (!Files.isDirectory(basePath())) {
            throw notAFolder();
        }
        return new BasePath(basePath());
    }

    private Failure notAFolder() {
        return Failure.badInput("--basepath " + basePath() + " is not a folder");
    }

    Settings settings() {
        if (config == null && !Files.isDirectory(basePath())) {
            throw notAFolder();
        }
        return SiteSettings.FILE.find(basePath(), config);
    }

    /**
     * Returns the settings for a command that anyone may start in any folder. If there is an {@link #obstacle}, it warns
     * and returns the defaults.
     */
    Settings trustedSettings(Console console) {
        // A file that appears after this check is not read, because its owner was not checked.
        if (!isNamed() && !Files.exists(usualFile())) {
            return SiteSettings.FILE.defaults();
        }
        Optional<String> obstacle = obstacle();
        obstacle.ifPresent(reason -> console.warn("going on without settings: " + reason));
        return obstacle.isEmpty() ? settings() : SiteSettings.FILE.defaults();
    }

    /**
     * Says why the site.yml in the base path is not to be read. The settings can name programs to run, so another user's
     * file is read only if an option asks for it.
     */
    Optional<String> obstacle() {
        Path file = usualFile();
        if (config != null || !Files.exists(file)) {
            return Optional.empty();
        }
        if (!Files.isReadable(file)) {
            return Optional.of("you may not read " + file);
        }
        try {
            UserPrincipal owner = Files.getOwner(file);
            return isNamed() || owner.getName().equals("root") || isThisUser(owner)
                    ? Optional.empty()
                    : Optional.of(file + " belongs to " + owner.getName() + "; if you trust it, add --basepath .");
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + file, e);
        }
    }

    /** A user may have no name, as in some containers. Linux then still shows who owns this process. */
    private static boolean isThisUser(UserPrincipal owner) throws IOException {
        Path process = Path.of("/proc/self");
        return owner.getName().equals(System.getProperty("user.name"))
                || (Files.exists(process) && owner.equals(Files.getOwner(process)));
    }

    Path settingsFile() {
        return config == null ? usualFile() : config;
    }

    private Path usualFile() {
        return basePath().resolve("site.yml");
    }
}
