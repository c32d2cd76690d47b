package org.corehours.safeguard;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.host.Console;
import org.corehours.host.Failure;
import org.corehours.usage.ReportType;

/** Acts on objections. It refuses the command if the mode enforces the safeguard, and otherwise only warns. */
public final class Guard {
    private final boolean isBill;
    private final Set<Safeguard> enforced;
    private final Set<Safeguard> forced;
    private final Console console;
    private final List<String> remarks = new ArrayList<>();
    private final Set<Safeguard> objected = EnumSet.noneOf(Safeguard.class);

    public Guard(ReportType type, Set<Safeguard> enforced, Set<Safeguard> forced, Console console) {
        this.isBill = type == ReportType.BILL;
        this.enforced = enforced;
        this.forced = forced;
        this.console = console;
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
                    + (isBill ? "The bill was not closed." : "This period was neither archived nor sent.")
                    + (refusing.get(0).safeguard().precedesFigures()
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
        String wouldRefuse =
                isBill ? " would refuse to close this bill: " : " would refuse this as a monthly mailing: ";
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
