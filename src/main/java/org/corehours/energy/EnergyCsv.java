package org.corehours.energy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.corehours.ledger.SideTable;

/** The table {@code energy.csv}. */
public final class EnergyCsv {
    private static final String HEADER = "month, cluster, partition, sponsor, netid, kwh, kg-co2e, metered";
    private static final MathContext FIGURES = new MathContext(6, RoundingMode.HALF_EVEN);

    private EnergyCsv() {}

    public static SideTable table(EnergyFigures figures) {
        return SideTable.of("energy", HEADER, figures.rows(), EnergyCsv::cells);
    }

    private static List<?> cells(EnergyRow row) {
        Energy energy = row.energy();
        return List.of(
                row.month(),
                row.cluster(),
                row.partition(),
                SideTable.id(row.sponsor()),
                row.netid(),
                cell(energy, energy.kwh()),
                cell(energy, energy.kgCo2e()),
                cell(energy, energy.kwh() == 0 ? 0 : 100 * energy.meteredKwh() / energy.kwh()));
    }

    /** A row has no figures if the energy of any of its hours is not known, so that a part is never taken for the whole. */
    private static String cell(Energy energy, double number) {
        return energy.whole()
                ? BigDecimal.valueOf(number).round(FIGURES).stripTrailingZeros().toPlainString()
                : "";
    }
}
