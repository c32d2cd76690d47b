package org.corehours.balance;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The fields of one JSON object. They are read by Jackson's parser alone, which starts far faster than a mapper. */
record JsonFields(Map<String, Object> values, int line) {
    /** A field is missing, or its value cannot be used. */
    static final class WrongField extends RuntimeException {
        private static final long serialVersionUID = 1L;

        WrongField(int line, String problem) {
            super(line + ": " + problem);
        }
    }

    static JsonFields read(JsonParser json) {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw new WrongField(1, "it is not a JSON object");
        }
        return object(json);
    }

    private static JsonFields object(JsonParser json) {
        JsonFields fields =
                new JsonFields(new HashMap<>(), json.currentTokenLocation().getLineNr());
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                fields.values.put(name, value(json));
            }
        }
        return fields;
    }

    private static Object value(JsonParser json) {
        if (json.isExpectedStartObjectToken()) {
            return object(json);
        }
        if (!json.isExpectedStartArrayToken()) {
            return json.getString();
        }
        List<Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(json));
        }
        return items;
    }

    <T> Optional<T> optional(String name, Function<String, T> parse) {
        try {
            return Optional.ofNullable(values.get(name)).map(String.class::cast).map(parse);
        } catch (RuntimeException e) {
            throw wrong(name);
        }
    }

    <T> T required(String name, Function<String, T> parse) {
        return optional(name, parse).orElseThrow(() -> wrong(name));
    }

    Optional<String> text(String name) {
        return optional(name, Function.identity());
    }

    boolean flag(String name) {
        return required(name, Map.of("true", true, "false", false)::get);
    }

    <T> List<T> list(String name, Class<T> type) {
        if (values.get(name) instanceof List<?> items && items.stream().allMatch(type::isInstance)) {
            return items.stream().map(type::cast).toList();
        }
        throw wrong(name);
    }

    private WrongField wrong(String name) {
        return new WrongField(line, "the object that starts here has no usable \"" + name + "\"");
    }
}
