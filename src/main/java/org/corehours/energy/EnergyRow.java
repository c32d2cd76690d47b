package org.corehours.energy;

import java.time.YearMonth;
import java.util.Comparator;
import java.util.Optional;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/** The energy of one user's jobs in one partition, under one sponsor, in as much of a month as lies in the period. */
record EnergyRow(
        YearMonth month, String cluster, String partition, Optional<Party> sponsor, NetId netid, Energy energy) {
    static final Comparator<EnergyRow> ORDER = Comparator.comparing(EnergyRow::month)
            .thenComparing(EnergyRow::cluster)
            .thenComparing(EnergyRow::partition)
            .thenComparing(row -> row.sponsor().orElse(null), Comparator.nullsFirst(Comparator.<Party>naturalOrder()))
            .thenComparing(EnergyRow::netid, NetId.ORDER);

    /** Rows that differ only in their energy have the same place. */
    record Place(YearMonth month, String cluster, String partition, Optional<Party> sponsor, NetId netid) {}

    Place place() {
        return new Place(month, cluster, partition, sponsor, netid);
    }

    EnergyRow plus(EnergyRow other) {
        return new EnergyRow(month, cluster, partition, sponsor, netid, energy.plus(other.energy));
    }
}
