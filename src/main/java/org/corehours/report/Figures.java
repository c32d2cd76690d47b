package org.corehours.report;

import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.corehours.people.Directory;
import org.corehours.sacct.Intake;
import org.corehours.settings.PeopleSettings;
import org.corehours.settings.Settings;
import org.corehours.storage.Storage;
import org.corehours.usage.Period;
import org.corehours.usage.ReportType;
import org.corehours.usage.Tally;
import org.corehours.usage.Trend;
import org.corehours.usage.UsageRow;
import org.corehours.usage.UsageTable;

/**
 * Everything that the reports of one period are made from.
 *
 * @param lostClusters those that had jobs in the period before this one, and now have none
 * @param storageDay the day of the run, which is when quotas are read
 */
public record Figures(
        ReportType type,
        Settings settings,
        Intake intake,
        Directory directory,
        UsageTable table,
        List<Recipient> recipients,
        Trend trend,
        List<String> lostClusters,
        Storage storage,
        LocalDate storageDay) {

    public Tally tally() {
        return intake.tally();
    }

    public Period period() {
        return tally().rules().period();
    }

    /** Everyone whose hours reach no sponsor. Where accounts are the only source, a group by account is as intended. */
    public List<String> unsponsored() {
        boolean onlyAccounts = settings.people().sources().equals(List.of(PeopleSettings.Source.ACCOUNT));
        return table.rows().stream()
                .filter(row -> row.sponsor()
                        .map(sponsor -> sponsor.isAccount() && !onlyAccounts)
                        .orElse(true))
                .map(UsageRow::netid)
                .distinct()
                .sorted()
                .toList();
    }

    /** Those in {@code accounting.clusters} without a run. sacct takes a misspelt name without complaint. */
    public List<String> idleClusters() {
        return settings.accounting().clusters().stream()
                .flatMap(Pattern.compile(",")::splitAsStream)
                .filter(name -> !name.equals("all"))
                .filter(name -> table.rows().stream()
                        .noneMatch(row -> row.cluster()
                                .equalsIgnoreCase(settings.clusters().name(name))))
                .toList();
    }
}
