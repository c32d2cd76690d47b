package org.corehours.launch;

import java.util.List;
import java.util.Optional;
import org.corehours.platform.Failure;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** Starts Spring, and runs or restarts its job. Each job keeps only its latest instance, so the repository does not grow. */
final class BatchApplication implements AutoCloseable {
    private final ConfigurableApplicationContext spring;
    private final JobRepository repository;
    private final Job job;

    /** Makes the job's singletons, so that a mistake in a file that they read shows before any long work. */
    BatchApplication(ApplicationContextInitializer<GenericApplicationContext> fromCommand, Class<?>... configurations) {
        SpringApplication application = new SpringApplication(configurations);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setBannerMode(Banner.Mode.OFF);
        application.setLogStartupInfo(false);
        application.setRegisterShutdownHook(false);
        // site.yml is the only configuration: no application.properties that lies in the current directory is read.
        application.setListeners(List.of());
        application.setInitializers(List.of(fromCommand));
        this.spring = application.run();
        this.repository = spring.getBean(JobRepository.class);
        this.job = spring.getBean(Job.class);
    }

    void launch(JobParameters parameters) {
        JobExecution execution = start(parameters);
        if (execution.getStatus() != BatchStatus.COMPLETED) {
            throw execution.getAllFailureExceptions().stream()
                    .map(Failure::of)
                    .findFirst()
                    .orElseGet(() -> Failure.failed("the job ended as " + execution.getStatus()));
        }
    }

    private JobExecution start(JobParameters parameters) {
        JobOperator operator = spring.getBean(JobOperator.class);
        Optional<JobExecution> last = unfinished(parameters).filter(BatchApplication::isRestartable);
        if (last.isEmpty()) {
            forget();
        } else if (last.get().isRunning()) {
            // A killed job stays STARTED. Under the lock, it cannot really be running.
            operator.recover(last.get());
        }
        try {
            return operator.start(job, parameters);
        } catch (JobExecutionException e) {
            throw Failure.failed("cannot start the job", e);
        }
    }

    /** Batch refuses to restart after a commit of unknown outcome. A new instance then starts afresh. */
    private static boolean isRestartable(JobExecution execution) {
        return execution.getStatus() != BatchStatus.UNKNOWN
                && execution.getStepExecutions().stream().noneMatch(step -> step.getStatus() == BatchStatus.UNKNOWN);
    }

    private Optional<JobExecution> unfinished(JobParameters parameters) {
        return Optional.ofNullable(repository.getLastJobExecution(job.getName(), parameters))
                .filter(execution -> execution.getStatus() != BatchStatus.COMPLETED);
    }

    /** Deletes the job's earlier instances. */
    private void forget() {
        for (JobInstance instance : repository.findJobInstances(job.getName())) {
            repository.getJobExecutions(instance).forEach(repository::deleteJobExecution);
            repository.deleteJobInstance(instance);
        }
    }

    @Override
    public void close() {
        spring.close();
    }
}
