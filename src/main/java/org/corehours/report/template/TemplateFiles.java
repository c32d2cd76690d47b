package org.corehours.report.template;

import com.samskivert.mustache.MustacheException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.corehours.disk.Disk;
import org.corehours.disk.Resources;
import org.corehours.host.Failure;
import org.corehours.sheet.TypedFile;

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

    /**
     * The keys are the files of sentences about findings in release 1.0.0. Each value is what the built-in file now
     * ends with.
     */
    private static final Map<String, String> ENDINGS =
            Map.of("title.words", "", "finding.words", " {{> context.words}}", "fix.words", " {{> replace.words}}");

    /** For each file of sentences, the flags of the cases that release 1.1.0 did not have. */
    private static final Map<String, List<String>> NEWER_CASES = Map.of(
            "title.words", List.of("kind.long-limits"),
            "finding.words", List.of("kind.long-limits", "kind.stopped-early"),
            "fix.words", List.of("advice.shorter-limit", "advice.stopped-early"),
            "outlook.words", List.of("outlook.overdue", "outlook.ended-since"),
            "centre-allocation.words", List.of("overdue"));

    /** This holds only the files that the site has written or changed. */
    private final SortedMap<String, String> own = new TreeMap<>();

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
                .map(changed -> withNewerCases(name, changed))
                // standing.words once served the HTML too, so a site's edited copy also replaces standing.html.
                .or(() -> Optional.ofNullable(own.get("standing.words")).filter(words -> name.equals("standing.html")))
                .or(() -> Optional.of(name).filter(ALL::contains).map(TemplateFiles::builtIn))
                .or(() -> folder.map(site -> site.resolve(name))
                        .filter(Files::exists)
                        .map(TemplateFiles::read));
        String found =
                text.orElseThrow(() -> new MustacheException(name + " is neither in mail.templates nor built in"));
        // Indentation only helps whoever edits the file. It is removed, because it would make every message larger.
        return name.endsWith(".txt") ? found : found.replaceAll("(?m)^[ \\t]+", "");
    }

    /**
     * Adds the built-in sentences for the cases that a site's file does not know. A file from release 1.0.0 has no words
     * for timeouts either. A file that sets its own delimiters is not changed.
     */
    private static String withNewerCases(String name, String own) {
        if (own.contains("{{=") || own.contains("advice.words")) {
            return own;
        }
        if (ENDINGS.containsKey(name) && !own.contains(".timeout") && !own.contains(".stopped-early")) {
            String fits = "earlierWords." + name.substring(0, name.indexOf('.'));
            return either(fits, own + ENDINGS.get(name), builtIn(name));
        }
        String text = own;
        for (String flag : NEWER_CASES.getOrDefault(name, List.of())) {
            text = own.contains(flag.substring(flag.indexOf('.') + 1)) ? text : either(flag, builtIn(name), text);
        }
        return text;
    }

    private static String either(String flag, String ifSet, String otherwise) {
        return "{{#%1$s}}%2$s{{/%1$s}}{{^%1$s}}%3$s{{/%1$s}}".formatted(flag, ifSet, otherwise);
    }

    /** These two files lead up to the lines to paste. If the site has changed one, the lines must stay below its words. */
    boolean allowsLinesFirst() {
        return !own.containsKey("fix.words") && !own.containsKey("replace.words");
    }

    /** Returns the files that a file includes, directly or through others. */
    Set<String> includedBy(String name) {
        return included.computeIfAbsent(name, absent -> {
            List<String> found = new ArrayList<>(List.of(name));
            for (int at = 0; at < found.size(); at++) {
                String file = found.get(at);
                if (own.containsKey(file) || ALL.contains(file)) {
                    includes(source(file)).filter(part -> !found.contains(part)).forEachOrdered(found::add);
                }
            }
            return Set.copyOf(found);
        });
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
                sentences.add(locate(name) + " lacks these sections of the built-in one: " + String.join(", ", lacking)
                        + "; {{> " + lacking.get(0) + "}} adds the first");
            }
        }
        return sentences;
    }

    private static Stream<String> includes(String text) {
        return INCLUDE.matcher(text).results().map(found -> found.group(1));
    }
}
