package org.corehours.app;

import java.time.LocalDate;
import java.time.ZoneId;
import org.corehours.platform.Host;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --as-of}. */
final class AsOfOption {
    @Option(
            names = "--as-of",
            order = HelpOrder.RARE,
            paramLabel = "DATE",
            converter = PeriodOptions.Day.class,
            description = "Act as if today were this day, such as 2026-12-01.")
    private @Nullable LocalDate day;

    boolean isGiven() {
        return day != null;
    }

    LocalDate today(Host host, ZoneId zone) {
        return day != null ? day : host.today(zone);
    }
}
