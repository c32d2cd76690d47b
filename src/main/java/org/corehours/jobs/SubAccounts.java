package org.corehours.jobs;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;
import org.corehours.slurm.AccountListing;

/** {@code --account} chooses only an account's own jobs. This names the accounts whose jobs it has not looked at. */
final class SubAccounts {
    private SubAccounts() {}

    /** The sentence begins with a space. There is none if no account is chosen, or if Slurm shows none below them. */
    static String remarkOn(List<String> accounts, AccountingSettings slurm, Host host) {
        if (accounts.isEmpty()) {
            return "";
        }
        try {
            Set<String> below = below(accounts, AccountListing.associations(slurm, host));
            return below.isEmpty()
                    ? ""
                    : " That leaves out the sub-accounts. For their jobs, give --account " + String.join(",", below);
        } catch (Failure slurmDoesNotAnswer) {
            host.stop().check();
            return " That leaves out any sub-accounts, which Slurm could not be asked for.";
        }
    }

    private static Set<String> below(List<String> accounts, List<AccountListing.Association> tree) {
        Set<String> chosen =
                accounts.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        Set<String> all = new TreeSet<>(chosen);
        boolean hasGrown = true;
        while (hasGrown) {
            hasGrown = all.addAll(tree.stream()
                    .filter(row -> all.contains(row.parent()))
                    .map(AccountListing.Association::account)
                    .toList());
        }
        all.removeAll(chosen);
        return all;
    }
}
