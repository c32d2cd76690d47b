package org.corehours.mail;

import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Failure;
import org.corehours.platform.Phrases;

/**
 * Reads {@code phrases.words}, in which each line is a name, a colon and a Mustache template. If the site's file lacks a
 * phrase, or its phrase comes out blank, the built-in phrase is used. A site can therefore reword a notice, but cannot
 * remove it.
 */
final class PhraseFile implements Phrases {
    static final String NAME = "phrases.words";

    private record Phrase(String place, Template template) {
        String render(Map<String, ?> fields) {
            return Templates.namingMistakes(place, () -> {
                StringWriter out = new StringWriter();
                template.execute(fields, Templates.HELPERS, out);
                return out.toString();
            });
        }
    }

    private final Map<String, Phrase> builtIn;
    private final Map<String, Phrase> edited;

    PhraseFile(TemplateFiles files, Mustache.Compiler compiler) {
        builtIn = parse("the template " + NAME, TemplateFiles.builtIn(NAME), compiler, name -> true);
        edited = files.ownNames().contains(NAME)
                ? parse(files.locate(NAME), files.source(NAME), compiler, builtIn::containsKey)
                : Map.of();
    }

    private static Map<String, Phrase> parse(
            String file, String source, Mustache.Compiler compiler, Predicate<String> isKnown) {
        Map<String, Phrase> phrases = new HashMap<>();
        List<String> lines = source.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String place = file + ", line " + (i + 1);
            String name = StringUtils.substringBefore(line, ':').strip();
            if (!line.contains(":") || !isKnown.test(name)) {
                throw Failure.badInput(place + ": the line must begin with the name of a built-in phrase and a colon");
            }
            String text = StringUtils.substringAfter(line, ':').strip();
            phrases.put(name, new Phrase(place, Templates.namingMistakes(place, () -> compiler.compile(text))));
        }
        return phrases;
    }

    @Override
    public String get(String name, Map<String, ?> fields) {
        Phrase own = edited.get(name);
        String text = own == null ? "" : own.render(fields);
        return text.isBlank() ? requireNonNull(builtIn.get(name), name).render(fields) : text;
    }
}
