package org.corehours.allocations;

import java.time.LocalDate;
import java.util.List;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.Invocation;
import org.corehours.launch.Request;
import org.corehours.launch.StepFactory;
import org.corehours.ledger.Ledger;
import org.corehours.ledger.SponsorRule;
import org.corehours.ledger.ingest.IngestFlowConfiguration;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.ledger.ingest.WantedDays;
import org.corehours.people.Directory;
import org.corehours.platform.Failure;
import org.corehours.settings.Settings;
import org.corehours.slurm.Cron;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The job that counts the allocations' use up to now, and prints the {@link LimitScript}. */
@Configuration(proxyBeanMethods = false)
@Import({IngestFlowConfiguration.class, AllocationSources.class})
class LimitsJobConfiguration {

    @Bean
    Job limitsJob(
            StepFactory steps,
            Flow ingestFlow,
            Invocation command,
            AllocationSources allocations,
            Directory directory,
            ObjectProvider<Ledger> ledger) {
        return steps.job()
                .start(ingestFlow)
                .next(steps.tasklet("script", () -> print(command, allocations, ledger.getObject(), directory)))
                .end()
                .build();
    }

    @Bean
    WantedDays wantedDays(AllocationSources allocations) {
        return allocations.wantedForToday(List.of());
    }

    @Bean
    RunTotals.Wanted collectors() {
        return RunTotals.Wanted.NONE;
    }

    @Bean
    SponsorRule sponsorRule(Request request) {
        return SponsorRule.lookingBack(SponsorRule.Recorder.OTHER, request);
    }

    /** The script is printed even if a cluster does not answer, so that the other clusters get their limits. */
    private static CountingTasklet.Counts print(
            Invocation command, AllocationSources allocations, Ledger ledger, Directory directory) {
        Settings settings = command.settings();
        LocalDate today = command.request().today();
        AllocationBook book = allocations.bookOf(ledger);
        List<LimitScript.Holding> holdings = allocations.pools().stream()
                .map(pool -> new LimitScript.Holding(pool, book.useSoFar(pool, today)))
                .toList();
        SlurmLimits.Found slurm = new SlurmLimits(settings.accounting(), settings.clusters(), command.host()).read();
        LimitScript.Call call = new LimitScript.Call(
                settings.accounting().sacctmgr(),
                Cron.slurmConf(command.host()),
                command.request().output().quiet());
        LimitScript.Made script = LimitScript.of(holdings, slurm, call, today, directory.knowsAccountTree());
        script.warnings().forEach(command.warnings()::add);
        command.host().out().print(script.text());
        if (!slurm.gaps().isEmpty()) {
            throw Failure.failed("the script may lack limits for " + String.join("; and for ", slurm.gaps()));
        }
        return new CountingTasklet.Counts(holdings.size(), 1);
    }
}
