package org.corehours.ledger;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.corehours.platform.Disk;
import org.corehours.platform.SafeCsv;
import org.corehours.usage.Party;

/**
 * A CSV file that goes beside the usage table. New columns go last.
 *
 * @param needsTheRuns whether the table is made from runs alone, so that it lacks the hours of an earlier release's history
 */
public record SideTable(String name, String text, boolean needsTheRuns) {
    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /** Six decimals are enough to compute the exact seconds from the hours. */
    private static final int DECIMALS_OF_HOURS = 6;

    public static <T> SideTable of(String name, String header, List<T> rows, Function<T, List<?>> cells) {
        return new SideTable(
                name, SafeCsv.table(List.of(header.split(", ")), rows.stream().map(cells)), false);
    }

    public SideTable madeFromRuns() {
        return new SideTable(name, text, true);
    }

    /** Writes the table as {@code NAME.csv}, without a period in the name, as {@code --out} needs it. */
    public void writeInto(Path folder) {
        Disk.write(folder.resolve(name + ".csv"), text);
    }

    public static String id(Optional<Party> sponsor) {
        return sponsor.map(Party::id).orElse("");
    }

    public static String hours(long seconds) {
        return BigDecimal.valueOf(seconds)
                .divide(HOUR, DECIMALS_OF_HOURS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
