package org.corehours.app;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.launch.Safeguard;
import org.corehours.platform.Failure;
import picocli.CommandLine.Option;

/** {@code --force}. Each command's description names the safeguards that it has. */
final class ForceOption {
    @Option(
            names = "--force",
            order = HelpOrder.OCCASIONAL,
            split = ",",
            paramLabel = "NAME",
            description = "Override these safeguards, such as gap,history. It never sends a second copy.")
    private List<String> names = new ArrayList<>();

    Set<Safeguard> safeguards() {
        return names.stream().map(ForceOption::safeguard).collect(Collectors.toSet());
    }

    private static Safeguard safeguard(String name) {
        return Safeguard.named(name)
                .orElseThrow(() -> Failure.badInput("--force knows no safeguard \"" + name + "\"; they are "
                        + Arrays.toString(Safeguard.values())));
    }
}
