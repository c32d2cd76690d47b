package org.corehours.platform;

/**
 * Asks for a full collection whenever the heap has grown. Java 25 grows the heap rather than clear out its older part, so the
 * chunks and days that outlive a young collection would otherwise make the process grow with the number of jobs or mails.
 */
public final class Heap {

    /** The heap's largest size so far. Some collectors shrink the heap, and growing back is no reason to collect. */
    private long bytes = Runtime.getRuntime().totalMemory();

    public void collectIfGrown() {
        long grown = Runtime.getRuntime().totalMemory();
        if (grown > bytes) {
            System.gc();
            bytes = Math.max(grown, Runtime.getRuntime().totalMemory());
        }
    }
}
