package org.corehours.host;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the warnings about a command's figures for the administrator. Each is printed once, and kept for the summary
 * and digest.
 */
public final class Warnings {
    private final Console console;
    private final Set<String> texts = new LinkedHashSet<>();

    public Warnings(Console console) {
        this.console = console;
    }

    public void add(String text) {
        if (texts.add(text)) {
            console.warn(text);
        }
    }

    public List<String> all() {
        return List.copyOf(texts);
    }
}
