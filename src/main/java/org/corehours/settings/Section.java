package org.corehours.settings;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
public final class Section {

    private final Path file;
    private final String path;
    private final int line;
    private final Problems problems;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();
    private final Set<String> asked = new LinkedHashSet<>();
    private final List<Section> children = new ArrayList<>();
    private final Map<String, Section> sections = new HashMap<>();
    private final Set<NetId> people = new HashSet<>();

    private Section(Path file, String path, @Nullable Node node, int line, Problems problems) {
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

    static Section root(Path file, @Nullable Node node, Problems problems) {
        return new Section(file, "", node, 1, problems);
    }

    private void enter(NodeTuple entry) {
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
            problems.add(lineOf(entry.getKeyNode()), "a key must be plain text");
        } else if (entries.put(key.getValue(), entry) != null) {
            problem(key.getValue(), "is given twice");
        }
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public Section section(String key) {
        return sections.computeIfAbsent(
                key, absent -> child(name(key), node(key).orElse(null), lineOf(key)));
    }

    /** Reads sections whose names the site chooses. */
    <T> Map<String, T> sections(String key, Function<Section, T> reader) {
        Section named = section(key);
        Map<String, T> values = new LinkedHashMap<>();
        named.entries.keySet().forEach(name -> values.put(name, reader.apply(named.section(name))));
        return values;
    }

    public <T> List<T> items(String key, Function<Section, T> reader) {
        return elements(key).stream()
                .map(item -> reader.apply(child(name(key) + "[]", item, lineOf(item))))
                .toList();
    }

    public Optional<String> text(String key) {
        return node(key).flatMap(node -> scalar(key, node));
    }

    public String required(String key) {
        if (node(key).isEmpty()) {
            problem("needs " + key);
        }
        return text(key).orElse("");
    }

    /** Reads a list. A single value is read as a list of one. */
    public List<String> texts(String key) {
        return values(key, "text", Function.identity());
    }

    /** Reads values whose names the site chooses, and in which letter case does not matter. */
    public Map<String, String> textMap(String key) {
        return textsIn(sectionInAnyCase(key));
    }

    Map<String, String> caseSensitiveTextMap(String key) {
        return textsIn(section(key));
    }

    private Section sectionInAnyCase(String key) {
        Section named = section(key);
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : named.entries.keySet()) {
            String earlier = spellings.putIfAbsent(name, name);
            if (earlier != null) {
                named.problem(name, "is given twice; line " + named.lineOf(earlier) + " has it as " + earlier);
            }
        }
        return named;
    }

    private static Map<String, String> textsIn(Section named) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String name : named.entries.keySet()) {
            if (named.node(name).isEmpty()) {
                named.problem(name, "needs a value");
            }
            named.text(name).ifPresent(value -> values.put(name, value));
        }
        return Collections.unmodifiableMap(values);
    }

    public NetId netid(String key) {
        return person(required(key));
    }

    /** Notes that the administrator has named this person. */
    public NetId person(String netid) {
        people.add(NetId.of(netid));
        return NetId.of(netid);
    }

    Set<NetId> namedPeople() {
        return tree().flatMap(section -> section.people.stream()).collect(Collectors.toUnmodifiableSet());
    }

    /** Reads lists whose names the site chooses, and in which letter case does not matter. */
    public <T> Map<String, List<T>> listMap(String key, String expected, Function<String, T> parser) {
        Section named = sectionInAnyCase(key);
        Map<String, List<T>> lists = new LinkedHashMap<>();
        named.entries.keySet().forEach(name -> lists.put(name, named.values(name, expected, parser)));
        return lists;
    }

    public <T> Optional<T> value(String key, String expected, Function<String, T> parser) {
        return text(key).flatMap(text -> parse(key, text, expected, parser));
    }

    /**
     * Reads a value for each GPU model, whose name is put in lower case. A single value without a name is returned under {@code anyModel}.
     */
    public <T> Map<String, T> byModel(String key, String anyModel, String expected, Function<String, T> parser) {
        forbidBlank(key);
        Map<String, T> values = new TreeMap<>();
        if (node(key).filter(MappingNode.class::isInstance).isEmpty()) {
            value(key, expected, parser).ifPresent(one -> values.put(anyModel, one));
        } else {
            textMap(key)
                    .forEach((model, text) -> parse(key, text, expected, parser)
                            .ifPresent(value -> values.put(model.toLowerCase(Locale.ROOT), value)));
        }
        return values;
    }

    public void forbidBlank(String key) {
        if (entries.containsKey(key) && node(key).isEmpty()) {
            problem(key, "needs a value");
        }
    }

    public <T> List<T> values(String key, String expected, Function<String, T> parser) {
        return elements(key).stream()
                .flatMap(node -> scalar(key, node).stream())
                .flatMap(text -> parse(key, text, expected, parser).stream())
                .toList();
    }

    /** An empty list in the file stays empty. Only a key that is absent gets the fallback. */
    public <T> List<T> valuesOr(List<T> fallback, String key, String expected, Function<String, T> parser) {
        return node(key).isEmpty() ? fallback : values(key, expected, parser);
    }

    public int whole(String key, int least, int most, int fallback) {
        String expected = "a whole number "
                + (most == Integer.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most);
        return value(key, expected, text -> Scalars.whole(text, least, most)).orElse(fallback);
    }

    public double share(String key, double fallback) {
        return value(key, "a share from 0 to 1, such as 0.25", text -> Scalars.number(text, 1))
                .orElse(fallback);
    }

    public double amount(String key, double fallback) {
        return value(key, "a number of at least 0", text -> Scalars.number(text, 1e15))
                .orElse(fallback);
    }

    public boolean flag(String key, boolean fallback) {
        return value(key, "true or false", Scalars::flag).orElse(fallback);
    }

    public Duration duration(String key, Duration fallback) {
        return value(key, "a time with its unit, such as 30s, 5m or 2h", Scalars::duration)
                .orElse(fallback);
    }

    /** Reads a path. A relative path starts from the folder of the settings file. */
    public Optional<Path> file(String key) {
        return value(key, "a path", this::resolve);
    }

    Path resolve(String relative) {
        return file.resolveSibling(relative);
    }

    public <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
        return value(key, Scalars.oneOf(type), text -> Scalars.constant(type, text));
    }

    public <E extends Enum<E>> List<E> choices(String key, Class<E> type) {
        return values(key, Scalars.oneOf(type), text -> Scalars.constant(type, text));
    }

    public void problem(String text) {
        problems.add(line, (path.isEmpty() ? "the file" : path) + " " + text);
    }

    public void problem(String key, String text) {
        problems.add(lineOf(key), name(key) + " " + text);
    }

    Stream<String> askedKeys() {
        return asked.stream();
    }

    Stream<String> unaskedKeys() {
        return entries.keySet().stream().filter(key -> !asked.contains(key));
    }

    /** Returns this section and all the sections that have been read below it. */
    Stream<Section> tree() {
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

    String name(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    int lineOf(String key) {
        NodeTuple entry = entries.get(key);
        return entry == null ? line : lineOf(entry.getKeyNode());
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
