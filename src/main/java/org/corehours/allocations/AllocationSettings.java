package org.corehours.allocations;

import java.nio.file.Path;
import java.util.Optional;
import org.corehours.people.NeedsAccountTree;
import org.corehours.settings.Section;
import org.corehours.settings.Settings;

/** Where the allocations come from. A site may have none. */
public record AllocationSettings(boolean fromSlurm, Optional<Path> file) implements NeedsAccountTree {

    public static AllocationSettings read(Section root, Settings before) {
        Section allocations = root.section("allocations");
        Optional<Path> file = allocations.file("file");
        if (file.isPresent()) {
            before.accounting().forbidWholeJobs(root);
        }
        return new AllocationSettings(allocations.flag("slurm", false), file);
    }

    @Override
    public boolean needsAccountTree() {
        return file.isPresent();
    }

    public boolean hasAny() {
        return fromSlurm || file.isPresent();
    }
}
