package org.corehours.platform;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Collects the warnings about a command's figures for the administrator. Each is printed once, and kept for the summary
 * and digest.
 */
public final class Warnings {
    private final Consumer<String> print;
    private final Set<String> texts = new LinkedHashSet<>();

    public Warnings(Console console) {
        this.print = console::warn;
    }

    private Warnings() {
        this.print = text -> {};
    }

    /** For a look at a file whose warnings are given when it is read again. */
    public static Warnings unheard() {
        return new Warnings();
    }

    public void add(String text) {
        if (texts.add(text)) {
            print.accept(text);
        }
    }

    public List<String> all() {
        return List.copyOf(texts);
    }
}
