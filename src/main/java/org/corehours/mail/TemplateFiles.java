package org.corehours.mail;

import com.samskivert.mustache.MustacheException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Resources;
import org.corehours.platform.TypedFile;

/** Finds each template. It comes from the site's folder if the site has changed it, and otherwise from the jar. */
public final class TemplateFiles {
    private static final String RELEASED = Resources.text("released-templates.txt");

    /**
     * These are all the built-in templates, which the last block of the checksums names. A {@code .words} file holds
     * sentences that text and HTML share.
     */
    public static final List<String> ALL = StringUtils.substringAfterLast(RELEASED, "#")
            .lines()
            .skip(1)
            .map(line -> StringUtils.substringAfter(line, "  "))
            .toList();

    private static final Pattern INCLUDE = Pattern.compile("\\{\\{> *([^\\s}]+)");

    /** A section that chooses the words for one case, such as {@code kind.idle-gpus}. */
    private static final Pattern CASE = Pattern.compile("\\{\\{#((?:kind|advice|outlook)\\.[a-z-]+)}}");

    /** This holds only the files that the site has written or changed. */
    private final NavigableMap<String, String> own = new TreeMap<>();

    private final Map<String, Set<String>> included = new ConcurrentHashMap<>();
    private final Optional<Path> folder;

    /**
     * Ignores a file that equals a built-in file of any release. Such a file is an unedited copy from {@code init}, and
     * must not stop the site from getting newer templates.
     */
    TemplateFiles(Optional<Path> folder) {
        this.folder = folder;
        folder.ifPresent(site -> {
            if (!Files.isDirectory(site)) {
                throw Failure.badInput("mail.templates names " + site + ", which is not a folder");
            }
            Set<String> released = RELEASED.lines().collect(Collectors.toSet());
            for (Path file : Disk.list(site)) {
                String name = file.getFileName().toString();
                if (name.matches("[^.].*\\.(txt|html|words|mustache)")) {
                    Optional.of(read(file))
                            .filter(text -> !released.contains(checksumLine(name, text)))
                            .ifPresent(text -> own.put(name, text));
                }
            }
        });
        own.keySet().stream()
                .filter(name -> name.endsWith(".words") && ALL.contains(name))
                .forEach(this::requireEveryCase);
    }

    /** A file that has words for only some of the cases would leave the others without words. */
    private void requireEveryCase(String name) {
        Set<String> cases = casesIn(name, this::source);
        List<String> lacking = casesIn(name, TemplateFiles::builtIn).stream()
                .filter(each -> !cases.contains(each))
                .toList();
        if (CASE.matcher(source(name)).find() && !lacking.isEmpty()) {
            throw Failure.badInput(
                    locate(name) + " has no section for " + String.join(", ", lacking)
                            + "; copy what it lacks from the built-in file, which corehours init --templates writes, or delete your file");
        }
    }

    private Set<String> casesIn(String name, UnaryOperator<String> source) {
        return withIncluded(name, source).stream()
                .filter(this::isKnown)
                .flatMap(file -> CASE.matcher(source.apply(file)).results())
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private boolean isKnown(String name) {
        return own.containsKey(name) || ALL.contains(name);
    }

    private List<String> withIncluded(String name, UnaryOperator<String> source) {
        List<String> found = new ArrayList<>(List.of(name));
        for (int at = 0; at < found.size(); at++) {
            if (isKnown(found.get(at))) {
                includes(source.apply(found.get(at)))
                        .filter(part -> !found.contains(part))
                        .forEachOrdered(found::add);
            }
        }
        return found;
    }

    public static String builtIn(String name) {
        return Resources.text("templates/" + name);
    }

    /** Returns the line that sha256sum prints for this file. */
    public static String checksumLine(String name, String text) {
        return DigestUtils.sha256Hex(text) + "  " + name;
    }

    private static String read(Path file) {
        try {
            return TypedFile.read(file).replace("\r\n", "\n");
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + file, e);
        }
    }

    Set<String> ownNames() {
        return own.keySet();
    }

    String source(String name) {
        // A site's template may include a file of any name.
        Optional<String> text = Optional.ofNullable(own.get(name))
                .or(() -> Optional.of(name).filter(ALL::contains).map(TemplateFiles::builtIn))
                .or(() -> folder.map(site -> site.resolve(name))
                        .filter(Files::exists)
                        .map(TemplateFiles::read));
        String found =
                text.orElseThrow(() -> new MustacheException(name + " is neither in mail.templates nor built in"));
        // Indentation only helps whoever edits the file. It is removed, because it would make every message larger.
        return name.endsWith(".txt") ? found : found.replaceAll("(?m)^[ \\t]+", "");
    }

    /** If the site has changed one of these files, the lines to paste stand below its words, with every option that they replace. */
    boolean allowsLinesFirst() {
        return Stream.of("advice.words", "fix.words", "replace.words").noneMatch(own::containsKey);
    }

    /** Returns the files that a file includes, directly or through others. */
    Set<String> includedBy(String name) {
        return included.computeIfAbsent(name, absent -> Set.copyOf(withIncluded(name, this::source)));
    }

    String locate(String name) {
        return folder.filter(site -> own.containsKey(name))
                .map(site -> site.resolve(name).toString())
                .orElse("the template " + name);
    }

    boolean isUnused(String name) {
        return !ALL.contains(name)
                && ALL.stream().noneMatch(other -> source(other).contains(name));
    }

    /**
     * For each file that the site has changed, names the sections that the built-in file includes and the site's file
     * does not.
     */
    List<String> sectionsLacking() {
        List<String> sentences = new ArrayList<>();
        for (String name : own.keySet().stream().filter(ALL::contains).toList()) {
            List<String> lacking = includes(builtIn(name))
                    .filter(part -> !includedBy(name).contains(part))
                    .distinct()
                    .toList();
            if (!lacking.isEmpty()) {
                sentences.add(
                        locate(name) + " still works, but lacks these sections of the built-in one: "
                                + String.join(", ", lacking)
                                + "; they may replace parts of your file, so compare it with the one that corehours init --templates NEW-FOLDER writes");
            }
        }
        return sentences;
    }

    private static Stream<String> includes(String text) {
        return INCLUDE.matcher(text).results().map(found -> found.group(1));
    }
}
