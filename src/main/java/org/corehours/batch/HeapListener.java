package org.corehours.batch;

import org.springframework.batch.core.listener.ItemReadListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;

/**
 * Asks for a full collection whenever the heap has grown. Java 25 grows the heap rather than clear out its older part,
 * so the chunks that outlive a young collection would otherwise make the process grow with the number of jobs or mails.
 */
public final class HeapListener implements StepExecutionListener {

    /** The heap's largest size so far. Some collectors shrink the heap, and growing back is no reason to collect. */
    private long heapBytes = Runtime.getRuntime().totalMemory();

    @Override
    public void beforeStep(StepExecution step) {
        collectIfGrown();
    }

    ItemReadListener<Object> beforeEachRead() {
        return new ItemReadListener<>() {
            @Override
            public void beforeRead() {
                collectIfGrown();
            }
        };
    }

    private void collectIfGrown() {
        long grown = Runtime.getRuntime().totalMemory();
        if (grown > heapBytes) {
            System.gc();
            heapBytes = Math.max(grown, Runtime.getRuntime().totalMemory());
        }
    }
}
