package org.corehours.launch;

import org.corehours.platform.Console;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** Under {@code --verbose}, prints Batch's own counts after each step. */
public record CountsListener(Console console, boolean verbose) implements StepExecutionListener {
    /** A step whose items are blocks puts under this key how many records they held. */
    public static final String RECORDS = "records";

    @Override
    public @Nullable ExitStatus afterStep(StepExecution step) {
        if (verbose) {
            ExecutionContext context = step.getExecutionContext();
            console.detail(
                    "step " + step.getStepName() + ": read " + step.getReadCount() + ", wrote " + step.getWriteCount()
                            + (context.containsKey(RECORDS)
                                    ? " (blocks, which hold " + context.getLong(RECORDS) + " records)"
                                    : ""));
        }
        return null;
    }
}
