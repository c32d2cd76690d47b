package org.corehours.settings;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import org.corehours.platform.Failure;
import org.corehours.platform.TypedFile;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;

/**
 * Reads site.yml as a tree of text with line numbers, so that {@code no} and {@code 007} stay as typed.
 *
 * <p>A binder to objects would also damage keys such as {@code cpu,physics}, and lose the line numbers that the error messages
 * need.
 */
public record SettingsFile(List<Settings.Reader> features) {
    private static final int MOST_MEGABYTES = 3;
    private static final int LONGEST_LINE = 500_000;

    /**
     * Reads the named file, which must exist. If no file is named, it reads site.yml in the base path, or uses the
     * defaults if that file is missing.
     */
    public Settings find(Path basePath, @Nullable Path named) {
        Path file = named != null ? named : basePath.resolve("site.yml");
        return named == null && Files.notExists(file, LinkOption.NOFOLLOW_LINKS) ? parse(file, "") : read(file);
    }

    public Settings defaults() {
        return parse(Path.of("site.yml"), "");
    }

    /** The full names of the keys that the readers ask for in this text, such as {@code mail.host} or {@code owned[].label}. */
    public SortedSet<String> keysAskedOf(String text) {
        Path file = Path.of("site.yml");
        Section root = Section.root(file, compose(file, text), new Problems());
        Settings.read(root, features);
        return new UnknownKeys(root).known();
    }

    private Settings read(Path file) {
        return parse(file, TypedFile.read(file, MOST_MEGABYTES, LONGEST_LINE));
    }

    private Settings parse(Path file, String text) {
        Problems problems = new Problems();
        Section root = Section.root(file, text.isBlank() ? null : compose(file, text), problems);
        Settings settings = Settings.read(root, features);
        new UnknownKeys(root).addTo(problems);
        problems.requireNoneIn(file);
        return settings;
    }

    private static @Nullable Node compose(Path file, String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            Anchors.requireFinite(file, new Yaml().compose(new StringReader(text)));
            return new Yaml(options).compose(new StringReader(text));
        } catch (MarkedYAMLException e) {
            // The library's own message quotes the line, which may hold a password.
            String problem = e.getProblem().replaceFirst("(alias|tag handle) .*", "$1; put the value in quotes");
            throw Failure.badInput(file + ":" + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + problem);
        } catch (YAMLException e) {
            throw Failure.badInput(file + ": not valid YAML", e);
        }
    }
}
