package org.corehours.launch;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;

/** Acts on objections. It refuses the command if the mode enforces the safeguard, and otherwise only warns. */
public final class Guard {
    private final Task.Words words;
    private final Set<Safeguard> enforced;
    private final Set<Safeguard> forced;
    private final Console console;
    private final List<String> remarks = new ArrayList<>();
    private final List<Objection> postponed = new ArrayList<>();
    private final Set<Safeguard> objected = EnumSet.noneOf(Safeguard.class);

    Guard(Task.Words words, Set<Safeguard> enforced, Set<Safeguard> forced, Console console) {
        this.words = words;
        this.enforced = enforced;
        this.forced = forced;
        this.console = console;
    }

    /** Keeps objections for {@link #enforceWithPostponed}, so that one message names them and those to the figures. */
    public void postpone(List<Objection> objections) {
        postponed.addAll(objections);
    }

    public void enforceWithPostponed(List<Objection> objections) {
        enforce(Stream.concat(postponed.stream(), objections.stream()).toList());
    }

    public void enforce(List<Objection> objections) {
        List<Objection> standing = objections.stream()
                .filter(objection -> !forced.contains(objection.safeguard()))
                .toList();
        List<Objection> refusing = standing.stream()
                .filter(objection -> enforced.contains(objection.safeguard()))
                .toList();
        if (!refusing.isEmpty()) {
            throw Failure.refused(refusing.stream()
                            .map(objection -> "refused by the safeguard " + objection.safeguard() + ": "
                                    + objection.reason() + ".\n")
                            .collect(Collectors.joining())
                    + words.notDone()
                    + (refusing.get(0).safeguard().precedesFigures() && !postponed.contains(refusing.get(0))
                            ? " The figures have not been checked yet. A dry run names every safeguard that would refuse."
                            : "")
                    + " If all is as it should be, run it with --force "
                    + Stream.concat(
                                    refusing.stream().map(Objection::safeguard),
                                    forced.stream().sorted())
                            .distinct()
                            .map(Safeguard::toString)
                            .collect(Collectors.joining(",")));
        }
        String wouldRefuse = " would refuse " + words.wouldRefuse() + ": ";
        for (Objection objection : objections) {
            String remark = "the safeguard " + objection.safeguard()
                    + (standing.contains(objection) ? wouldRefuse : " was overridden: ")
                    + objection.reason();
            remarks.add(remark);
            objected.add(objection.safeguard());
            console.warn(remark);
        }
    }

    /** Whether this safeguard objected and the command continued anyway. */
    public boolean hasObjected(Safeguard safeguard) {
        return objected.contains(safeguard);
    }

    /** Returns the objections that did not stop the command, for the summary and the digest. */
    public List<String> remarks() {
        return List.copyOf(remarks);
    }
}
