package org.corehours.app;

import java.util.List;
import org.corehours.alerts.AlertSettings;
import org.corehours.alerts.PublishSettings;
import org.corehours.allocations.AllocationSettings;
import org.corehours.billing.BillingSettings;
import org.corehours.energy.EnergySettings;
import org.corehours.findings.FindingsSettings;
import org.corehours.findings.HelpLinks;
import org.corehours.mail.MailSettings;
import org.corehours.people.PeopleSettings;
import org.corehours.quotas.StorageSettings;
import org.corehours.reports.monthly.OwnedHardware;
import org.corehours.scripts.SbatchSettings;
import org.corehours.settings.SettingsFile;

/** Knows which features have settings. */
public final class SiteSettings {
    public static final SettingsFile FILE = new SettingsFile(List.of(
            (root, before) -> PeopleSettings.read(root),
            (root, before) -> MailSettings.read(root.section("mail")),
            (root, before) -> FindingsSettings.read(root.section("findings")),
            (root, before) -> HelpLinks.read(root.section("findings")),
            (root, before) -> EnergySettings.read(root.section("energy")),
            (root, before) -> StorageSettings.read(root.section("storage")),
            AllocationSettings::read,
            BillingSettings::read,
            (root, before) -> SbatchSettings.read(root.section("sbatch")),
            (root, before) -> OwnedHardware.read(root),
            (root, before) -> AlertSettings.read(root.section("alerts")),
            (root, before) -> PublishSettings.read(root.section("publish")),
            DailySettings::read));

    private SiteSettings() {}
}
