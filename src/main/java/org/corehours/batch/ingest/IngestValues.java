package org.corehours.batch.ingest;

import java.time.LocalDate;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.archive.Archive;
import org.corehours.batch.JobValue;
import org.corehours.host.Host;
import org.corehours.ingest.ExportTotals;
import org.corehours.ingest.ImportPlan;
import org.corehours.ingest.LedgerSource;
import org.corehours.ingest.WantedDays;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.mailing.NewMailing;
import org.corehours.mailing.Revision;
import org.corehours.people.Directory;
import org.corehours.report.data.AllocationSources;
import org.corehours.report.data.PeriodFigures;
import org.corehours.report.data.PeriodFiguresBuilder;
import org.corehours.request.ReportRequest;
import org.corehours.safeguard.LedgerChecks;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.corehours.store.RunStore;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** The values that the flow's steps make, and the services that the steps of every job after it need. */
@Configuration(proxyBeanMethods = false)
@Import({Directory.class, AllocationSources.class, PeriodFiguresBuilder.class, LedgerChecks.class, NewMailing.class})
class IngestValues {
    private static final int MOST_WORKER_THREADS = 8;

    @Bean
    RunStore runStore(ReportRequest request, WantedDays wanted, AllocationSources allocations, Archive archive) {
        LocalDate first = wanted.spanFor(request.period(), allocations.earliestStart(wanted.allocationsOn()))
                .first();
        return archive.runs(wanted.closedFrom().filter(first::isAfter).orElse(first));
    }

    @Bean
    ImportPlan importPlan(ReportRequest request, WantedDays wanted, AllocationSources allocations, RunStore store) {
        Set<ImportPlan.Option> options = Stream.of(ImportPlan.Option.values())
                .filter(option -> switch (option) {
                    case STORES -> request.mode().isDurable();
                    case FROM_SACCT -> request.input().files().isEmpty();
                    case REFRESH -> request.input().refresh();
                    case ACCEPTS_FALLS -> request.forced().contains(Safeguard.HISTORY);
                    case LISTS_JOBS -> false;
                })
                .collect(Collectors.toSet());
        return wanted.plan(
                request.rules(),
                request.input().format().zone(),
                allocations.earliestStart(wanted.allocationsOn()),
                store,
                options);
    }

    @Bean
    Archive archiveFolder(ReportRequest request) {
        return request.basePath().archive();
    }

    @Bean
    JobValue<LedgerSource.Sums> sums() {
        return new JobValue<>();
    }

    @Bean
    Supplier<ExportTotals> totals(Supplier<LedgerSource.Sums> sums) {
        return () -> sums.get().totals();
    }

    @Bean
    JobValue<Ledger> ledger() {
        return new JobValue<>();
    }

    @Bean
    PeriodFigures.Dates dates(ReportRequest request, Host host) {
        return new PeriodFigures.Dates(
                request.today(), host.today(request.rules().zone()));
    }

    @Bean
    LedgerRules ledgerRules(ReportRequest request, Settings settings, PeriodFigures.Dates dates, Revision revision) {
        return new LedgerRules(
                dates.byClock(),
                settings.safeguards().maxGapDays(),
                request.forced().contains(Safeguard.GAP),
                origin -> revision.takesTodaysSponsors(request, origin));
    }

    /** When the pool's queue is full, the reading thread parses a block itself. That limits the text in memory. */
    @Bean
    ThreadPoolTaskExecutor workerPool() {
        int threads =
                Math.max(1, Math.min(MOST_WORKER_THREADS, Runtime.getRuntime().availableProcessors() - 1));
        ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
        pool.setCorePoolSize(threads);
        pool.setMaxPoolSize(threads);
        pool.setQueueCapacity(3 * threads);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        return pool;
    }
}
