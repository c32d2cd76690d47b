package org.corehours.ledger.ingest;

import java.time.LocalDate;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.launch.AsOf;
import org.corehours.launch.JobScoped;
import org.corehours.launch.Request;
import org.corehours.launch.Safeguard;
import org.corehours.ledger.Archive;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.PeopleToday;
import org.corehours.ledger.SponsorRule;
import org.corehours.people.Directory;
import org.corehours.platform.Warnings;
import org.corehours.records.store.RunStore;
import org.corehours.settings.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The values that the flow's steps work on and make. Each job-scoped one is made when a step first needs it. */
@Configuration(proxyBeanMethods = false)
@Import({Directory.class, LedgerChecks.class})
class LedgerConfiguration {

    @Bean
    RunStore runStore(Request request, WantedDays wanted, Archive archive) {
        LocalDate first = wanted.spanFor(request.period()).first();
        return archive.runs(wanted.closedFrom().filter(first::isAfter).orElse(first));
    }

    @Bean
    ImportPlan importPlan(Request request, WantedDays wanted, RunStore store) {
        Set<ImportPlan.Option> options = Stream.of(ImportPlan.Option.values())
                .filter(option -> switch (option) {
                    case STORES -> request.mode().isDurable();
                    case FROM_SACCT -> request.input().files().isEmpty();
                    case REFRESH -> request.input().refresh();
                    case ACCEPTS_SHORTFALLS -> request.forced().contains(Safeguard.HISTORY);
                    case LISTS_JOBS -> false;
                })
                .collect(Collectors.toSet());
        return wanted.plan(request.rules(), request.input().format().zone(), store, options);
    }

    @Bean
    LedgerRules ledgerRules(Request request, Settings settings, AsOf dates, SponsorRule sponsors) {
        return new LedgerRules(
                dates.byClock(),
                settings.safeguards().maxGapDays(),
                request.forced().contains(Safeguard.GAP),
                sponsors.takesTodays());
    }

    @Bean
    @JobScoped
    MergedRuns runs(RunImport imported) {
        return imported.runs();
    }

    @Bean
    @JobScoped
    LedgerSource ledgerSource(Request request, MergedRuns runs, Archive archive, Warnings warnings) {
        return new LedgerSource(runs, archive, request.basePath().sums(), request.release(), warnings);
    }

    @Bean
    @JobScoped
    LedgerSource.Sums sums(
            Request request, LedgerSource source, WantedDays days, LedgerRules judging, RunTotals.Wanted collectors) {
        return source.addUp(
                request.rules(),
                days.spanFor(request.period()),
                days.allocationsFrom(),
                judging,
                collectors,
                request.mode().isDurable());
    }

    @Bean
    @JobScoped
    RunTotals totals(LedgerSource.Sums sums) {
        return sums.totals();
    }

    @Bean
    @JobScoped
    Ledger ledger(LedgerSource.Sums sums, Directory directory, SponsorsToday sponsors) {
        return new Ledger(sums.record(), sums.sponsors(), new PeopleToday(directory, sponsors.byKey()));
    }
}
