package org.corehours.app;

import java.nio.file.Path;
import java.util.Optional;
import org.corehours.allocations.BalanceText;
import org.corehours.allocations.Balances;
import org.corehours.allocations.BalancesJson;
import org.corehours.allocations.LiveBalances;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code corehours balance}: shows allocations from the published folder, or else from Slurm. */
@Command(
        header = "Shows what is left of the allocations of your accounts.",
        description =
                "It reads the folder that your centre publishes. If no folder is named, it asks Slurm for its limits.",
        footerHeading = "%nExamples:%n",
        footer = {"  corehours balance", "  corehours balance --account chem --json"})
final class BalanceCommand implements Runnable {
    static final String VARIABLE = "COREHOURS_PUBLISHED";

    private final Host host;
    private final Console console;

    @Option(
            names = "--account",
            paramLabel = "NAME",
            description =
                    "The allocations that this Slurm account's jobs count against. Default: those of your own accounts.")
    private @Nullable String account;

    @Option(names = "--from", paramLabel = "DIR", description = "The published folder. Default: $" + VARIABLE + ".")
    private @Nullable Path from;

    @Option(names = "--json", description = "Print JSON, in the form of balances.json.")
    private boolean json;

    BalanceCommand(Host host) {
        this.host = host;
        this.console = new Console(host, false);
    }

    @Override
    public void run() {
        if (account != null && account.isBlank()) {
            throw Failure.badInput("--account needs a name");
        }
        NetId self = NetId.of(System.getProperty("user.name"));
        Optional<Path> folder = Optional.ofNullable(from)
                .or(() -> Optional.ofNullable(host.environment().get(VARIABLE))
                        .filter(name -> !name.isEmpty())
                        .map(Path::of));
        if (folder.isPresent()) {
            Balances published = BalancesJson.read(folder.get());
            if (!published.complete()) {
                console.warn(
                        "Slurm did not answer fully when these figures were published, so some may be old or missing");
            }
            print(published, self, false, folder.get() + " has no allocation for " + whom(self) + ".");
            return;
        }
        LiveBalances live = new LiveBalances(SiteSettings.FILE.defaults(), host);
        live.gaps().forEach(console::warn);
        print(
                live.balancesWithThoseOf(self),
                self,
                true,
                "Slurm shows no limit on CPU, GPU or billing hours for " + whom(self)
                        + ".\nIf your centre publishes allocations, name its folder with --from or " + VARIABLE + ".");
    }

    private String whom(NetId self) {
        return account == null ? "the accounts of " + self : "the account " + account;
    }

    /** The sentence for an empty result goes to standard error, so that a login script can stay silent. */
    private void print(Balances all, NetId self, boolean live, String ifNone) {
        Balances chosen = all.only(balance ->
                account == null ? balance.scope().members().contains(self) : balance.covers(account.strip()));
        if (json) {
            host.out().print(BalancesJson.text(chosen));
        } else if (chosen.allocations().isEmpty()) {
            console.note(ifNone);
        } else {
            host.out().print(new BalanceText(chosen, host.clock().instant(), live).text());
        }
    }
}
