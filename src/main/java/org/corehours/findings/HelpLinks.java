package org.corehours.findings;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.settings.Section;

/** The site's own help pages, by the {@linkplain Finding.Kind#topic topic} of a finding. */
public record HelpLinks(Map<String, String> byTopic) {
    private static final Pattern ADDRESS = Pattern.compile("(?i)https?://[^\\s/<>\"][^\\s<>\"]*");

    public static HelpLinks read(Section findings) {
        Map<String, String> byTopic = new HashMap<>();
        Stream.of(Finding.Kind.values())
                .map(Finding.Kind::topic)
                .distinct()
                .forEach(topic -> findings.section(topic)
                        .value("link", "a web address that begins with https:// or http://", HelpLinks::address)
                        .ifPresent(link -> byTopic.put(topic, link)));
        return new HelpLinks(Map.copyOf(byTopic));
    }

    private static String address(String text) {
        if (!ADDRESS.matcher(text).matches()) {
            throw new IllegalArgumentException();
        }
        return text;
    }

    /** Returns an empty string if the site has no page for this kind. */
    String of(Finding.Kind kind) {
        return byTopic.getOrDefault(kind.topic(), "");
    }
}
