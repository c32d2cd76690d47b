package org.corehours.reports;

import java.util.List;
import org.corehours.allocations.AllocationSources;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.PeriodCharges;
import org.corehours.energy.EnergyCollector;
import org.corehours.energy.EnergyRules;
import org.corehours.energy.EnergySettings;
import org.corehours.energy.PowerRule;
import org.corehours.findings.CoreThreads;
import org.corehours.findings.NodeCollector;
import org.corehours.findings.Thresholds;
import org.corehours.findings.WasteAccumulator;
import org.corehours.launch.Request;
import org.corehours.ledger.ingest.IngestFlowConfiguration;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.ledger.ingest.WantedDays;
import org.corehours.mail.MailingConfiguration;
import org.corehours.platform.Host;
import org.corehours.settings.Settings;
import org.corehours.usage.SharedGpuHours;
import org.corehours.usage.UsageByKind;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What the monthly reports and the centre's page both need: their days, their sums over the runs, and the period's tables. */
@Configuration(proxyBeanMethods = false)
@Import({
    IngestFlowConfiguration.class,
    MailingConfiguration.class,
    AllocationSources.class,
    PeriodCharges.class,
    PeriodFiguresBuilder.class
})
public class ReportsConfiguration {

    @Bean
    WantedDays wantedDays(Request request, AllocationSources allocations) {
        return WantedDays.ofReport(request.period(), allocations.earliestStart(request.period()));
    }

    /** To keep a new sum over the runs, add its collector to this list. */
    @Bean
    RunTotals.Wanted collectors(Settings settings, Request request, Host host) {
        CoreThreads threads = CoreThreads.of(settings, request.input().files(), host);
        List<PowerRule> watts = settings.get(EnergySettings.class)
                .rules()
                .map(EnergyRules::watts)
                .orElse(List.of());
        return (rules, sponsorChanges) -> List.of(
                new NodeCollector(rules),
                new UsageByKind(rules, settings.get(BillingSettings.class).selectsByKind()),
                new WasteAccumulator(threads, settings.get(Thresholds.class), sponsorChanges),
                new SharedGpuHours(rules),
                new EnergyCollector(rules, watts));
    }
}
