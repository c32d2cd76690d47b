package org.corehours.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.corehours.host.Failure;
import org.corehours.host.StopSignal;
import org.corehours.state.Database;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.builder.SimpleJobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Starts Spring, and runs or restarts jobs. Each job keeps only its latest instance, so the repository does not grow.
 */
final class Jobs implements AutoCloseable {
    private final ConfigurableApplicationContext spring;
    private final JobRepository repository;
    private final Steps steps;

    Jobs(Database database, StopSignal stop) {
        SpringApplication application = new SpringApplication(BatchInfrastructure.class);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setBannerMode(Banner.Mode.OFF);
        application.setLogStartupInfo(false);
        application.setRegisterShutdownHook(false);
        // site.yml is the only configuration: no application.properties that lies in the current directory is read.
        application.setListeners(List.of());
        application.setInitializers(List.of(context -> {
            context.getBeanFactory().registerSingleton("dataSource", database.dataSource());
            context.getBeanFactory().registerSingleton("transactionManager", database.transactions());
        }));
        this.spring = application.run();
        this.repository = spring.getBean(JobRepository.class);
        this.steps = new Steps(repository, database.transactions(), stop);
    }

    Steps steps() {
        return steps;
    }

    /** Whether a run with the same identity was killed or failed. */
    boolean isUnfinished(String name, String identity) {
        return unfinished(name, identity).isPresent();
    }

    void run(String name, String identity, List<Step> inOrder) {
        SimpleJobBuilder builder = new JobBuilder(name, repository).start(inOrder.get(0));
        inOrder.stream().skip(1).forEach(builder::next);
        JobExecution execution = start(builder.build(), identity);
        if (execution.getStatus() != BatchStatus.COMPLETED) {
            throw execution.getAllFailureExceptions().stream()
                    .map(Failure::of)
                    .findFirst()
                    .orElseGet(() -> Failure.failed("the job ended as " + execution.getStatus()));
        }
    }

    private JobExecution start(Job job, String identity) {
        JobOperator operator = spring.getBean(JobOperator.class);
        Optional<JobExecution> last = unfinished(job.getName(), identity).filter(Jobs::isRestartable);
        if (last.isEmpty()) {
            forget(job.getName());
        } else if (last.get().isRunning()) {
            // A killed job stays STARTED. Under the lock, it cannot really be running.
            operator.recover(last.get());
        }
        try {
            return operator.start(job, parameters(identity));
        } catch (JobExecutionException e) {
            throw Failure.failed("cannot start the job", e);
        }
    }

    /**
     * Batch will not restart after a commit of unknown outcome. The checkpoints are whole either way, and still serve.
     */
    private static boolean isRestartable(JobExecution execution) {
        return execution.getStatus() != BatchStatus.UNKNOWN
                && execution.getStepExecutions().stream().noneMatch(step -> step.getStatus() == BatchStatus.UNKNOWN);
    }

    private Optional<JobExecution> unfinished(String name, String identity) {
        return Optional.ofNullable(repository.getLastJobExecution(name, parameters(identity)))
                .filter(execution -> execution.getStatus() != BatchStatus.COMPLETED);
    }

    private void forget(String name) {
        for (JobInstance instance : repository.findJobInstances(name)) {
            repository.getJobExecutions(instance).forEach(repository::deleteJobExecution);
            repository.deleteJobInstance(instance);
        }
    }

    private static JobParameters parameters(String identity) {
        return new JobParametersBuilder()
                .addString(
                        "identity",
                        UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString())
                .toJobParameters();
    }

    @Override
    public void close() {
        spring.close();
    }
}
