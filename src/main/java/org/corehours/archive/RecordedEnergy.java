package org.corehours.archive;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.corehours.disk.Disk;
import org.corehours.energy.Draw;
import org.corehours.energy.EnergyCollector;
import org.corehours.energy.EnergyFigures;
import org.corehours.energy.EnergyRules;
import org.corehours.energy.Factors;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.ledger.Ledger;
import org.corehours.sheet.Sheet;
import org.corehours.usage.Period;

/** The energy that an earlier release recorded with each half month of its {@link EarlierHistory}. */
public record RecordedEnergy(Path folder) {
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

    /** Works out a period's energy. The hours that come from the history take the energy that is recorded here. */
    public EnergyFigures figuresOf(EnergyRules rules, Ledger ledger, EnergyCollector input, Warnings warnings) {
        return new EnergyFigures(rules, ledger, input, half -> read(half, warnings));
    }

    /** A damaged file is left out, with a warning. */
    private List<Draw> read(Period half, Warnings warnings) {
        Path file = fileOf(half);
        try {
            return Disk.contents(file).stream()
                    .flatMap(bytes -> StoredCsv.rows(file, bytes, COLUMNS).stream())
                    .map(RecordedEnergy::draw)
                    .toList();
        } catch (Failure damaged) {
            warnings.add("no energy is taken from a damaged file: " + damaged.getMessage());
            return List.of();
        }
    }

    private static Draw draw(Sheet.Row row) {
        return new Draw(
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
        return folder.resolve(half.first() + "_" + half.last() + ".csv");
    }
}
