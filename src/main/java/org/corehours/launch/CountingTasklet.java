package org.corehours.launch;

import org.springframework.batch.core.scope.context.ChunkContext;
import org.springframework.batch.core.step.StepContribution;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;

/** A tasklet that runs once, and tells Batch how much it read and wrote. */
public interface CountingTasklet extends Tasklet {
    /** Each step counts in its own units. */
    record Counts(long read, long written) {
        public static final Counts NONE = new Counts(0, 0);
    }

    Counts run();

    @Override
    default RepeatStatus execute(StepContribution contribution, ChunkContext context) {
        Counts counts = run();
        // A contribution can count reads only one at a time.
        contribution.getStepExecution().setReadCount(counts.read());
        contribution.incrementWriteCount(counts.written());
        return RepeatStatus.FINISHED;
    }
}
