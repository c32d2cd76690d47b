package org.corehours.batch.ingest;

import java.util.concurrent.ThreadPoolExecutor;
import org.corehours.archive.Archive;
import org.corehours.batch.Checkpoint;
import org.corehours.batch.JobValue;
import org.corehours.batch.Workspace;
import org.corehours.host.Host;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.LedgerRules;
import org.corehours.ledger.Past;
import org.corehours.mailing.NewMailing;
import org.corehours.mailing.Revision;
import org.corehours.people.Directory;
import org.corehours.report.data.AllocationSources;
import org.corehours.report.data.PeriodFigures;
import org.corehours.report.data.PeriodFiguresBuilder;
import org.corehours.request.ReportRequest;
import org.corehours.sacct.RepeatIndex;
import org.corehours.safeguard.LedgerChecks;
import org.corehours.safeguard.Safeguard;
import org.corehours.settings.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** The values that the flow's steps make, and the services that the steps of every job after it need. */
@Configuration(proxyBeanMethods = false)
@Import({Directory.class, AllocationSources.class, PeriodFiguresBuilder.class, LedgerChecks.class, NewMailing.class})
class IngestValues {
    private static final int MOST_WORKER_THREADS = 8;

    /** The reason why sacct hides other people's jobs. */
    @Bean
    Checkpoint<String> hiddenJobs(Workspace workspace) {
        return workspace.checkpoint("visibility", String.class);
    }

    @Bean
    Checkpoint<RepeatIndex> repeatIndex(Workspace workspace) {
        return workspace.checkpoint("index", RepeatIndex.class);
    }

    @Bean
    Archive archiveFolder(ReportRequest request) {
        return request.basePath().archive();
    }

    @Bean
    JobValue<Past> past() {
        return new JobValue<>();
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
                request.forced().contains(Safeguard.HISTORY),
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
