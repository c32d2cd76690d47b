package org.corehours.launch;

import org.corehours.platform.Heap;
import org.springframework.batch.core.listener.ItemReadListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;

/** Keeps the {@link Heap} small between two steps or two items. */
record HeapListener(Heap heap) implements StepExecutionListener {

    @Override
    public void beforeStep(StepExecution step) {
        heap.collectIfGrown();
    }

    ItemReadListener<Object> beforeEachRead() {
        return new ItemReadListener<>() {
            @Override
            public void beforeRead() {
                heap.collectIfGrown();
            }
        };
    }
}
