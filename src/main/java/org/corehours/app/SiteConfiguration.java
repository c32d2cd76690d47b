package org.corehours.app;

import org.corehours.billing.ClosedBills;
import org.corehours.billing.EarlierCharges;
import org.corehours.energy.EarlierEnergy;
import org.corehours.launch.BasePath;
import org.corehours.launch.Request;
import org.corehours.ledger.Archive;
import org.corehours.legacy.EarlierArchive;
import org.corehours.legacy.EarlierChargeLines;
import org.corehours.legacy.EarlierEnergyFiles;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that join today's modules to what earlier releases stored. */
@Configuration(proxyBeanMethods = false)
class SiteConfiguration {

    static Archive archiveIn(BasePath base) {
        return new Archive(base.archive(), new EarlierArchive(base));
    }

    @Bean
    Archive siteArchive(Request request) {
        return archiveIn(request.basePath());
    }

    @Bean
    EarlierCharges earlierCharges(Request request, Archive archive, Settings settings, Warnings warnings) {
        return new EarlierChargeLines(
                new EarlierArchive(request.basePath()), ClosedBills.in(archive), settings.clusters(), warnings);
    }

    @Bean
    EarlierEnergy earlierEnergy(Request request, Warnings warnings) {
        return new EarlierEnergyFiles(new EarlierArchive(request.basePath()), warnings);
    }
}
