package org.corehours.usage;

import java.util.List;
import java.util.Optional;

/**
 * Whom some hours belong to.
 *
 * @param department is empty if it is not known
 * @param ancestors the accounts above the hours' own account, nearest first; the list is empty if they are not known
 */
public record Affiliation(Optional<Party> sponsor, String department, List<String> ancestors) {
    public static final Affiliation NONE = new Affiliation(Optional.empty(), "", List.of());

    /** Whether the sponsor is a person. An account stands for its own hours only while it has no sponsor. */
    public boolean isSponsored() {
        return sponsor.filter(party -> !party.isAccount()).isPresent();
    }
}
