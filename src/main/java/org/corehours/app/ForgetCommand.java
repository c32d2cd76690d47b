package org.corehours.app;

import java.nio.file.Files;
import java.util.stream.Stream;
import org.corehours.app.forget.Forgetting;
import org.corehours.launch.BasePath;
import org.corehours.platform.Console;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.usage.NetId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code corehours forget}. */
@Command(
        sortOptions = false,
        header = "Erases a person from the archive, the state and the published folder.",
        description =
                "Their NetID becomes a pseudonym, and their name and address are removed. Totals, ranks and allocations stay the same."
                        + " Closed bills and your own files are listed, and not changed. If the command is interrupted, repeat it.",
        footerHeading = "%nExample:%n",
        footer = "  corehours forget ada --yes --basepath /srv/corehours")
final class ForgetCommand implements Runnable {
    private final Host host;

    @Parameters(paramLabel = "NETID", description = "Whom to erase.")
    private String netid = "";

    @Option(names = "--yes", description = "Erase the person. Without it, the command only says what it would change.")
    private boolean yes;

    @Mixin
    private SiteOptions site = new SiteOptions();

    ForgetCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        NetId person = NetId.of(netid);
        if (!netid.matches("[^\\s,/]+") || person.isPseudonym() || person.equals(NetId.UNKNOWN)) {
            throw Failure.badInput("\"" + netid + "\" is not one person's NetID");
        }
        BasePath base = site.existingBasePath();
        if (Stream.of(base.archive(), base.state(), site.settingsFile()).allMatch(Files::notExists)) {
            throw Failure.badInput(
                    base.root() + " has no site.yml, archive/ or state/; name the right folder with --basepath");
        }
        Forgetting forgetting =
                new Forgetting(person, base, site.archive(), site.settings(), site.settingsFile(), host);
        host.out().println(Console.harmless((yes ? forgetting.apply() : forgetting.preview()).describe(yes)));
    }
}
