package org.corehours.app.forget;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.corehours.platform.Wording;

/**
 * What erasing a person changes, and where the person remains.
 *
 * @param messages how many messages in the outbox had the person
 * @param ownFiles the site's own files that have the person
 */
public record Changes(
        String netid,
        String pseudonym,
        List<Path> rewritten,
        int messages,
        List<Path> deleted,
        List<Path> bills,
        List<Path> ownFiles) {
    public String describe(boolean isDone) {
        List<String> lines = new ArrayList<>();
        if (rewritten.isEmpty() && messages == 0) {
            lines.add("No stored run, table or message has " + netid + ".");
        } else {
            lines.add(netid + (isDone ? " has become " : " would become ") + pseudonym + " in:");
            rewritten.stream()
                    .collect(Collectors.groupingBy(
                            file -> requireNonNull(file.getParent()), TreeMap::new, Collectors.counting()))
                    .forEach((folder, files) -> lines.add("  " + Wording.quantity(files + " files") + " in " + folder));
            if (messages > 0) {
                lines.add("  " + Wording.quantity(messages + " messages") + " in the outbox");
            }
        }
        lines.add("All jobs that " + netid + " has submitted until now " + (isDone ? "are" : "would be")
                + " stored under a pseudonym, also in later imports.");
        list(
                lines,
                "These working files " + (isDone ? "were" : "would be") + " deleted, which changes no figure:",
                deleted);
        list(lines, "These closed bills keep the name, because they are financial records:", bills);
        list(lines, "These files of yours have the person, and corehours does not edit them:", ownFiles);
        lines.add(
                "Also take the person out of Slurm, your directory, your exports, your backups and the files of --out.");
        if (!isDone) {
            lines.add("Nothing was changed. To erase the person, add --yes. You cannot undo that.");
        }
        return String.join("\n", lines);
    }

    private static void list(List<String> lines, String heading, List<Path> paths) {
        if (!paths.isEmpty()) {
            lines.add(heading);
            paths.forEach(path -> lines.add("  " + path));
        }
    }
}
