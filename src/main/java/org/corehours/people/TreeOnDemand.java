package org.corehours.people;

import java.util.function.Supplier;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.slurm.AccountListing;
import org.jspecify.annotations.Nullable;

/** Calls sacctmgr when the tree is first needed, and only once, so that a whole command sees one tree. */
final class TreeOnDemand implements Supplier<AccountTree> {
    private final Settings settings;
    private final Host host;
    private @Nullable AccountTree tree;

    TreeOnDemand(Settings settings, Host host) {
        this.settings = settings;
        this.host = host;
    }

    @Override
    public AccountTree get() {
        if (tree == null) {
            tree = new AccountTree(AccountListing.ask(settings.accounting(), host), settings.clusters());
        }
        return tree;
    }
}
