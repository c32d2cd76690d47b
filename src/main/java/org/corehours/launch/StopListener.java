package org.corehours.launch;

import org.corehours.platform.StopSignal;
import org.springframework.batch.core.listener.ItemReadListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;

/** Ends the job after a signal, between two steps or two items. */
record StopListener(StopSignal stop) implements StepExecutionListener {
    @Override
    public void beforeStep(StepExecution step) {
        stop.check();
    }

    ItemReadListener<Object> beforeEachRead() {
        return new ItemReadListener<>() {
            @Override
            public void beforeRead() {
                stop.check();
            }
        };
    }
}
