package org.corehours.records.json;

import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Selects the wanted parts of a JSON value. The rest, which is most of an export, is skipped without building nodes.
 */
final class Selection {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** A list or an object is too long to be kept in memory. */
    static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Limits the memory that one value takes, with everything inside it. */
    private static final class Room {
        private static final int BYTES_FOR_A_NODE = 80;

        private long bytes = 8 << 20;

        void take(int characters) {
            bytes -= BYTES_FOR_A_NODE + characters;
            if (bytes < 0) {
                throw new TooLong();
            }
        }
    }

    /** This map is empty at the end of a path, which means that every member is wanted. */
    private final Map<String, Selection> members = new HashMap<>();

    private Selection() {}

    /** @param paths such as {@code time/start}, with spaces between them. A path leads through each element of a list. */
    static Selection of(String paths) {
        Selection root = new Selection();
        for (String path : paths.split(" ", -1)) {
            Selection at = root;
            for (String name : path.split("/", -1)) {
                at = at.members.computeIfAbsent(name, absent -> new Selection());
            }
        }
        return root;
    }

    /** Reads the parser's current value. Numbers and booleans are returned as text. */
    JsonNode read(JsonParser parser) {
        return read(parser, new Room());
    }

    private JsonNode read(JsonParser parser, Room room) {
        room.take(parser.currentToken().isScalarValue() ? parser.getStringLength() : 0);
        if (parser.isExpectedStartObjectToken()) {
            ObjectNode object = NODES.objectNode();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                room.bytes -= name.length();
                readMember(name, parser, object, room);
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            ArrayNode list = NODES.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(read(parser, room));
            }
            return list;
        }
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            return NODES.nullNode();
        }
        String text = parser.getString();
        // A script that rewrote the file may have turned 17 into 17.0.
        boolean whole = parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && text.endsWith(".0");
        return NODES.stringNode(whole ? text.substring(0, text.length() - 2) : text);
    }

    /** Adds the parser's current value to the object, if the value is wanted. */
    void readMember(String name, JsonParser parser, ObjectNode object) {
        readMember(name, parser, object, new Room());
    }

    private void readMember(String name, JsonParser parser, ObjectNode object, Room room) {
        Selection wanted = members.isEmpty() ? this : members.get(name);
        if (wanted == null) {
            parser.skipChildren();
        } else {
            object.set(name, wanted.read(parser, room));
        }
    }
}
