package org.corehours.settings;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * One mapping of the settings file. A bad value is noted and read as absent, so that all errors can be listed together.
 * A key that no code has asked for is reported as unknown.
 */
final class Section {

    private record Problem(int line, String text) {}

    private final Path file;
    private final String path;
    private final int line;
    private final List<Problem> problems;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();
    private final Set<String> asked = new LinkedHashSet<>();
    private final List<Section> children = new ArrayList<>();

    private Section(Path file, String path, @Nullable Node node, int line, List<Problem> problems) {
        this.file = file;
        this.path = path;
        this.line = line;
        this.problems = problems;
        if (node instanceof MappingNode mapping) {
            mapping.getValue().forEach(this::enter);
        } else if (node != null && !isBlank(node)) {
            problem("must hold keys and values");
        }
    }

    static Section root(Path file, @Nullable Node node) {
        return new Section(file, "", node, 1, new ArrayList<>());
    }

    private void enter(NodeTuple entry) {
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
            problems.add(new Problem(lineOf(entry.getKeyNode()), "a key must be plain text"));
        } else if (entries.put(key.getValue(), entry) != null) {
            problem(key.getValue(), "is given twice");
        }
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    Section section(String key) {
        return child(name(key), node(key).orElse(null), lineOf(key));
    }

    /** Reads sections whose names the site chooses. */
    <T> Map<String, T> sections(String key, Function<Section, T> reader) {
        Section named = section(key);
        Map<String, T> values = new LinkedHashMap<>();
        named.entries.keySet().forEach(name -> values.put(name, reader.apply(named.section(name))));
        return values;
    }

    <T> List<T> items(String key, Function<Section, T> reader) {
        return elements(key).stream()
                .map(item -> reader.apply(child(name(key) + "[]", item, lineOf(item))))
                .toList();
    }

    Optional<String> text(String key) {
        return node(key).flatMap(node -> scalar(key, node));
    }

    String required(String key) {
        if (node(key).isEmpty()) {
            problem("needs " + key);
        }
        return text(key).orElse("");
    }

    /** Reads a list. A single value is read as a list of one. */
    List<String> texts(String key) {
        return values(key, "text", Function.identity());
    }

    Map<String, String> textMap(String key) {
        Section named = section(key);
        Map<String, String> values = new LinkedHashMap<>();
        for (String name : named.entries.keySet()) {
            if (named.node(name).isEmpty()) {
                named.problem(name, "needs a value");
            }
            named.text(name).ifPresent(value -> values.put(name, value));
        }
        return Collections.unmodifiableMap(values);
    }

    NetId netid(String key) {
        return NetId.of(required(key));
    }

    /** Reads lists whose names the site chooses. */
    <T> Map<String, List<T>> listMap(String key, String expected, Function<String, T> parser) {
        Section named = section(key);
        Map<String, List<T>> lists = new LinkedHashMap<>();
        named.entries.keySet().forEach(name -> lists.put(name, named.values(name, expected, parser)));
        return lists;
    }

    <T> Optional<T> value(String key, String expected, Function<String, T> parser) {
        return text(key).flatMap(text -> parse(key, text, expected, parser));
    }

    /** Reads values whose names the site chooses. A single value without a name is returned under {@code name}. */
    <T> Map<String, T> valueOrMap(String key, String name, String expected, Function<String, T> parser) {
        forbidBlank(key);
        if (node(key).filter(MappingNode.class::isInstance).isEmpty()) {
            return value(key, expected, parser).map(one -> Map.of(name, one)).orElse(Map.of());
        }
        Map<String, T> values = new LinkedHashMap<>();
        textMap(key)
                .forEach(
                        (each, text) -> parse(key, text, expected, parser).ifPresent(value -> values.put(each, value)));
        return values;
    }

    void forbidBlank(String key) {
        if (entries.containsKey(key) && node(key).isEmpty()) {
            problem(key, "needs a value");
        }
    }

    <T> List<T> values(String key, String expected, Function<String, T> parser) {
        return elements(key).stream()
                .flatMap(node -> scalar(key, node).stream())
                .flatMap(text -> parse(key, text, expected, parser).stream())
                .toList();
    }

    /** An empty list in the file stays empty. Only a key that is absent gets the fallback. */
    <T> List<T> valuesOr(List<T> fallback, String key, String expected, Function<String, T> parser) {
        return node(key).isEmpty() ? fallback : values(key, expected, parser);
    }

    int whole(String key, int least, int most, int fallback) {
        String expected = "a whole number "
                + (most == Integer.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most);
        return value(key, expected, text -> Scalars.whole(text, least, most)).orElse(fallback);
    }

    double share(String key, double fallback) {
        return value(key, "a share from 0 to 1, such as 0.25", text -> Scalars.number(text, 1))
                .orElse(fallback);
    }

    double amount(String key, double fallback) {
        return value(key, "a number of at least 0", text -> Scalars.number(text, 1e15))
                .orElse(fallback);
    }

    boolean flag(String key, boolean fallback) {
        return value(key, "true or false", Scalars::flag).orElse(fallback);
    }

    Duration duration(String key, Duration fallback) {
        return value(key, "a time with its unit, such as 30s, 5m or 2h", Scalars::duration)
                .orElse(fallback);
    }

    /** Reads a path. A relative path starts from the folder of the settings file. */
    Optional<Path> file(String key) {
        return value(key, "a path", this::resolve);
    }

    Path resolve(String relative) {
        return file.resolveSibling(relative);
    }

    <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
        return value(key, Scalars.oneOf(type), text -> Scalars.constant(type, text));
    }

    <E extends Enum<E>> List<E> choices(String key, Class<E> type) {
        return values(key, Scalars.oneOf(type), text -> Scalars.constant(type, text));
    }

    void problem(String text) {
        problems.add(new Problem(line, (path.isEmpty() ? "the file" : path) + " " + text));
    }

    void problem(String key, String text) {
        problems.add(new Problem(lineOf(key), name(key) + " " + text));
    }

    /**
     * Lists the problems of this section and its subsections, in the order of the file. Call it after all keys have
     * been read.
     */
    List<String> problems() {
        List<Problem> all = new ArrayList<>(problems);
        tree().forEach(section -> section.entries.keySet().stream()
                .filter(key -> !section.asked.contains(key))
                .forEach(key -> all.add(new Problem(
                        section.lineOf(key),
                        "unknown key " + section.name(key) + "; did you mean " + nearest(section, key) + "?"))));
        return all.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .map(problem -> file + ":" + problem.line() + ": " + problem.text())
                .distinct()
                .toList();
    }

    /**
     * Suggests a similar key in the same section. If there is none, it suggests the same key in another section,
     * because the indentation may be wrong.
     */
    private String nearest(Section section, String key) {
        ToIntFunction<String> distance =
                known -> LevenshteinDistance.getDefaultInstance().apply(known, key.toLowerCase(Locale.ROOT));
        // Of two keys that are equally near, the one that starts in the same way is more likely.
        Optional<String> sibling = section.asked.stream()
                .min(Comparator.comparingInt(distance).thenComparing(known -> !key.startsWith(known.substring(0, 1))));
        return sibling.filter(known -> distance.applyAsInt(known) <= 2)
                .map(section::name)
                .or(() -> keysAsked().stream()
                        .filter(known -> known.equals(key) || known.endsWith("." + key))
                        .findFirst())
                .or(() -> sibling.map(section::name))
                .orElse("to leave it out");
    }

    SortedSet<String> keysAsked() {
        return tree().flatMap(section -> section.asked.stream().map(section::name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Stream<Section> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Section::tree));
    }

    private Section child(String childPath, @Nullable Node node, int childLine) {
        Section child = new Section(file, childPath, node, childLine, problems);
        children.add(child);
        return child;
    }

    private Optional<Node> node(String key) {
        asked.add(key);
        return Optional.ofNullable(entries.get(key))
                .map(NodeTuple::getValueNode)
                .filter(node -> !isBlank(node));
    }

    private List<Node> elements(String key) {
        return node(key)
                .map(node -> node instanceof SequenceNode list ? list.getValue() : List.of(node))
                .orElse(List.of());
    }

    private Optional<String> scalar(String key, Node node) {
        if (node instanceof ScalarNode scalar) {
            return Optional.of(scalar.getValue());
        }
        problem(key, "must be plain text; put it in quotes if it starts with { or [");
        return Optional.empty();
    }

    private <T> Optional<T> parse(String key, String text, String expected, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(text));
        } catch (IllegalArgumentException | DateTimeException e) {
            problem(
                    key,
                    "must be " + expected + ", not \""
                            + text.replaceFirst("//.*@", "//...@").replaceFirst("(//.*?\\?).*", "$1...") + "\"");
            return Optional.empty();
        }
    }

    private static boolean isBlank(Node node) {
        return node instanceof ScalarNode scalar
                && (scalar.getValue().isEmpty()
                        || (scalar.isPlain() && scalar.getValue().equals("~")));
    }

    private String name(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private int lineOf(String key) {
        NodeTuple entry = entries.get(key);
        return entry == null ? line : lineOf(entry.getKeyNode());
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
