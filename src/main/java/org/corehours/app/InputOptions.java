package org.corehours.app;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.corehours.ledger.Archive;
import org.corehours.platform.Failure;
import org.corehours.records.text.ExportFormat;
import org.corehours.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name and describe a sacct export. */
final class InputOptions {
    @Option(
            names = "--input",
            order = HelpOrder.OCCASIONAL,
            paramLabel = "FILE",
            description =
                    "Read this export in place of calling sacct. Repeat the option for several files. - is standard input.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = "--columns",
            order = HelpOrder.RARE,
            paramLabel = "LIST",
            description = "The columns of an export without a header, as given to sacct -o.")
    private String columns = "";

    @Option(
            names = "--delimiter",
            order = HelpOrder.RARE,
            paramLabel = "TEXT",
            description = "What separates the columns of such an export. Default: |.")
    private @Nullable String delimiter;

    @Option(
            names = "--cluster",
            order = HelpOrder.RARE,
            paramLabel = "NAME",
            description =
                    "The cluster of an export without a Cluster column. For jobs, it also chooses among clusters that have the same job ids.")
    private @Nullable String cluster;

    @Option(
            names = "--timezone",
            order = HelpOrder.RARE,
            paramLabel = "ZONE",
            description =
                    "The zone of the export's local times. Default: the site's. If the site has no zone yet, it is the period's too.")
    private @Nullable String timezone;

    List<String> inputs() {
        if (Collections.frequency(inputs, "-") > 1) {
            throw Failure.badInput("--input - can be given only once");
        }
        return List.copyOf(inputs);
    }

    /** Returns the time zone in which the period's days begin. */
    ZoneId periodZone(Settings settings, Archive archive, Clock clock) {
        return archive.zone(settings).or(this::zone).orElse(clock.getZone());
    }

    private Optional<ZoneId> zone() {
        try {
            return Optional.ofNullable(timezone).map(ZoneId::of);
        } catch (DateTimeException e) {
            throw Failure.badInput("--timezone must be a zone such as America/New_York, not \"" + timezone + "\"");
        }
    }

    ExportFormat format(ZoneId siteZone) {
        if (delimiter != null && (delimiter.isEmpty() || delimiter.contains("\n"))) {
            throw Failure.badInput("--delimiter must be some text without a line break");
        }
        return new ExportFormat(
                columns.isBlank() ? List.of() : List.of(columns.strip().split("[,|]", -1)),
                Optional.ofNullable(delimiter).map(text -> text.equals("\\t") ? "\t" : text),
                Optional.ofNullable(cluster),
                zone().orElse(siteZone));
    }
}
