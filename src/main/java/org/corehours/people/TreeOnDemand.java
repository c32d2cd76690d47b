package org.corehours.people;

import java.util.Optional;
import java.util.function.Supplier;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.slurm.AccountListing;
import org.jspecify.annotations.Nullable;

/** Calls sacctmgr when the tree is first needed, and only once, so that a whole command sees one tree. */
final class TreeOnDemand implements Supplier<AccountTree> {
    private final Settings settings;
    private final Host host;
    private final boolean givesSponsors;
    private final boolean isNeeded;
    private @Nullable AccountTree tree;
    private @Nullable Failure failure;

    TreeOnDemand(Settings settings, Host host) {
        this.settings = settings;
        this.host = host;
        this.givesSponsors = settings.get(PeopleSettings.class).usesTree();
        this.isNeeded = settings.ofFeatures().values().stream()
                .anyMatch(feature -> feature instanceof NeedsAccountTree needs && needs.needsAccountTree());
    }

    @Override
    public AccountTree get() {
        if (failure != null) {
            throw failure;
        }
        try {
            if (tree == null) {
                tree = new AccountTree(AccountListing.ask(settings.accounting(), host), settings.clusters());
            }
            return tree;
        } catch (Failure e) {
            failure = e;
            throw e;
        }
    }

    /** Sponsors cannot do without the tree. Other features go on with the parents that are on record if Slurm does not answer. */
    Optional<AccountTree> ifNeeded() {
        try {
            return givesSponsors || isNeeded ? Optional.of(get()) : Optional.empty();
        } catch (Failure e) {
            host.stop().check();
            if (givesSponsors) {
                throw e;
            }
            return Optional.empty();
        }
    }

    String problem() {
        return failure == null ? "" : failure.getMessage();
    }
}
