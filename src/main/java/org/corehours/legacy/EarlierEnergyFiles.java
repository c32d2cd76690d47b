package org.corehours.legacy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.corehours.energy.EarlierEnergy;
import org.corehours.energy.Factors;
import org.corehours.energy.RecordedEnergy;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Sheet;
import org.corehours.platform.StoredCsv;
import org.corehours.platform.Warnings;
import org.corehours.usage.Period;

/** The energy that an earlier release recorded with each half month of its {@link EarlierArchive}. */
public record EarlierEnergyFiles(EarlierArchive archive, Warnings warnings) implements EarlierEnergy {
    private static final List<String> COLUMNS = List.of(
            "cluster",
            "partition",
            "netid",
            "account",
            "cpu-seconds",
            "gpu-seconds",
            "millijoules",
            "metered-millijoules",
            "whole",
            "pue",
            "grams-per-kwh",
            "source");

    private static final Pattern NUMBER = Pattern.compile("\\d{1,40}(\\.\\d+)?");

    /** A damaged file is left out, with a warning. */
    @Override
    public List<RecordedEnergy> in(Period half) {
        Path file = fileOf(half);
        try {
            return Disk.contents(file).stream()
                    .flatMap(bytes -> StoredCsv.rows(file, bytes, COLUMNS).stream())
                    .map(EarlierEnergyFiles::draw)
                    .toList();
        } catch (Failure damaged) {
            warnings.add("no energy is taken from a damaged file: " + damaged.getMessage());
            return List.of();
        }
    }

    private static RecordedEnergy draw(Sheet.Row row) {
        return new RecordedEnergy(
                StoredCsv.key(row),
                number(row, "cpu-seconds").longValue(),
                number(row, "gpu-seconds").longValue(),
                number(row, "millijoules").doubleValue(),
                number(row, "metered-millijoules").doubleValue(),
                row.required("whole").equals("true"),
                new Factors(
                        number(row, "pue").doubleValue(),
                        number(row, "grams-per-kwh").doubleValue(),
                        StoredCsv.text(row, "source")));
    }

    private static BigDecimal number(Sheet.Row row, String heading) {
        return new BigDecimal(StoredCsv.digits(row, heading, NUMBER));
    }

    private Path fileOf(Period half) {
        return archive.folder().resolve("energy").resolve(half.first() + "_" + half.last() + ".csv");
    }
}
