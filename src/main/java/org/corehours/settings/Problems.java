package org.corehours.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.corehours.platform.Failure;

/** The problems of one settings file. They are collected so that one message can list them all. */
final class Problems {
    private record Problem(int line, String text) {}

    private final List<Problem> all = new ArrayList<>();

    void add(int line, String text) {
        all.add(new Problem(line, text));
    }

    /** Fails if there is any problem. The message lists the problems in the order of the file. */
    void requireNoneIn(Path file) {
        List<String> lines = all.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .map(problem -> file + ":" + problem.line() + ": " + problem.text())
                .distinct()
                .toList();
        if (!lines.isEmpty()) {
            throw Failure.badInput(
                    lines.size() == 1
                            ? lines.get(0)
                            : lines.size() + " errors in the settings:\n  " + String.join("\n  ", lines));
        }
    }
}
