import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * {@code java Licences.java JARS TEXTS OUT} writes the licences and notices of all jars in the folder JARS into the file
 * OUT. The folder TEXTS has the texts that the jars lack. The program exits 1 if a jar has no licence in either place.
 */
final class Licences {
    private static final Pattern LICENCE = Pattern.compile("(?i)(META-INF/)?[^/]*(licen[cs]e|copying)[^/]*(?<!\\.class)");
    private static final Pattern NOTICE = Pattern.compile("(?i)(META-INF/)?[^/]*notice[^/]*(?<!\\.class)");

    private static final String INTRODUCTION = """
            The licences and notices of the libraries that come with corehours

            The libraries are the jars in lib/corehours, other than corehours.jar. They are unchanged copies from Maven
            Central (https://central.sonatype.com), which also says where the source code of each is. Each text below
            stands under the names of the jars to which it belongs. These texts do not apply to corehours itself.

            If this installation has its own Java runtime, the runtime's licences are in lib/corehours/runtime/legal.
            """;

    public static void main(String[] args) throws IOException {
        Path textFolder = Path.of(args[1]);
        Path listFile = textFolder.resolve("libraries.properties");
        Properties list = new Properties();
        try (Reader in = Files.newBufferedReader(listFile)) {
            list.load(in);
        }
        Map<String, Set<String>> jarsByText = new LinkedHashMap<>();
        for (Path jar : jarsIn(Path.of(args[0]))) {
            String name = jar.getFileName().toString();
            String artifact = name.replaceFirst("-\\d.*", "");
            List<String> texts = entries(jar, LICENCE);
            if (list.containsKey(artifact)) {
                for (String file : list.getProperty(artifact).split(" +")) {
                    texts.add(Files.readString(textFolder.resolve(file)));
                }
            }
            if (texts.isEmpty()) {
                System.err.println(name + " has no licence text; add a row for " + artifact + " to " + listFile);
                System.exit(1);
            }
            texts.addAll(entries(jar, NOTICE));
            texts.forEach(text -> jarsByText.computeIfAbsent(tidy(text), any -> new TreeSet<>()).add(name));
        }
        write(jarsByText, Path.of(args[2]));
    }

    private static List<Path> jarsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
        }
    }

    private static List<String> entries(Path jar, Pattern names) throws IOException {
        List<String> texts = new ArrayList<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (names.matcher(entry.getName()).matches()) {
                    texts.add(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
                }
            }
        }
        return texts;
    }

    /** Removes carriage returns and outer blank lines, so that copies of one text are printed only once. */
    private static String tidy(String text) {
        return text.replace("\r", "").replaceFirst("^\\s*\n", "").stripTrailing();
    }

    private static void write(Map<String, Set<String>> jarsByText, Path file) throws IOException {
        String rule = "=".repeat(100) + "\n";
        StringBuilder out = new StringBuilder(INTRODUCTION);
        jarsByText.forEach((text, jars) -> out.append("\n" + rule + String.join("\n", jars) + "\n" + rule + "\n" + text + "\n"));
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, out);
    }
}
