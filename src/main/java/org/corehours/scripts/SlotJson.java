package org.corehours.scripts;

import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Controls;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes slots as JSON for other programs. It uses only Jackson's generator, which starts far faster than a mapper. */
public final class SlotJson {
    private SlotJson() {}

    /** Returns an array with one object for each slot. A key that was not given is null. */
    public static String of(List<Slot> slots, List<String> command) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartArray();
            slots.forEach(slot -> write(json, slot, command));
            json.writeEndArray();
        }
        return Controls.escapedInJson(text.toString());
    }

    private static void write(JsonGenerator json, Slot slot, List<String> command) {
        json.writeStartObject().writeStringProperty("slot", slot.spec()).writeName(Key.EVENTS.fullName());
        slot.events().ifPresentOrElse(json::writeNumber, json::writeNull);
        write(json, Key.NUMA.fullName(), slot.numa());
        write(json, Key.MEM.fullName(), slot.mem());
        write(json, Key.CPU.fullName(), slot.cpus());
        write(json, Key.NVIDIA.fullName(), slot.nvidia());
        write(json, Key.AMD.fullName(), slot.amd());
        json.writeObjectPropertyStart("environment");
        slot.environment().forEach(json::writeStringProperty);
        json.writeEndObject();
        write(json, "command", Optional.of(slot.confine(command)));
        json.writeStringProperty("description", slot.describe()).writeEndObject();
    }

    private static void write(JsonGenerator json, String name, Optional<? extends List<?>> part) {
        if (part.isEmpty()) {
            json.writeNullProperty(name);
            return;
        }
        json.writeArrayPropertyStart(name);
        for (Object member : part.get()) {
            if (member instanceof Integer number) {
                json.writeNumber(number);
            } else {
                json.writeString(member.toString());
            }
        }
        json.writeEndArray();
    }
}
