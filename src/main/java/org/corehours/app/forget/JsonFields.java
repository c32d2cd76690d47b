package org.corehours.app.forget;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.people.Eraser;
import org.corehours.platform.Controls;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes a person out of a stored JSON text, going by the names of its fields. */
record JsonFields(Eraser eraser) {
    private static final Set<String> OF_PEOPLE = Set.of("netid", "sponsor", "user", "members");
    private static final Set<String> OF_LABELS = Set.of("name", "label", "project", "department");

    /** The alerts remember a fileset under its measure, its sponsor, and its own names. */
    private static final Pattern FILESET = Pattern.compile("(bytes|files) (\\S+) (.*)");

    String erase(String text) {
        try {
            JsonNode old = JsonMapper.shared()
                    .reader()
                    .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(text);
            JsonNode fresh = erased("", old);
            return fresh.equals(old)
                    ? text
                    : Controls.escapedInJson(fresh.toString()) + (text.endsWith("\n") ? "\n" : "");
        } catch (JacksonException damaged) {
            return eraser.inText(text);
        }
    }

    private JsonNode erased(String field, JsonNode node) {
        if (node instanceof ObjectNode object) {
            boolean sponsorIsAccount = object.path("sponsor-kind").asString("").equals("account");
            ObjectNode copy = object.objectNode();
            object.forEachEntry((name, value) -> copy.set(
                    erasedKey(name), sponsorIsAccount && name.equals("sponsor") ? value : erased(name, value)));
            return copy;
        }
        if (node instanceof ArrayNode array) {
            return array.arrayNode()
                    .addAll(array.valueStream().map(item -> erased(field, item)).toList());
        }
        if (node.isString() && OF_PEOPLE.contains(field) && eraser.isNetId(node.asString())) {
            return StringNode.valueOf(eraser.pseudonym());
        }
        return node.isString() && OF_LABELS.contains(field)
                ? StringNode.valueOf(eraser.inLabel(node.asString()))
                : node;
    }

    private String erasedKey(String key) {
        Matcher fileset = FILESET.matcher(key);
        return fileset.matches() && eraser.isNetId(fileset.group(2))
                ? String.join(" ", fileset.group(1), eraser.pseudonym(), fileset.group(3))
                : key;
    }
}
