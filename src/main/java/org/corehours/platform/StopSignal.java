package org.corehours.platform;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Turns SIGTERM or Ctrl-C into a request to stop. The job checks for the request at points where stopping loses
 * nothing.
 */
public final class StopSignal {
    private final CountDownLatch requested = new CountDownLatch(1);
    private final ReentrantLock inFlight = new ReentrantLock();

    public void request() {
        requested.countDown();
    }

    public boolean isRequested() {
        return requested.getCount() == 0;
    }

    /** Ends the command here if a stop was requested. */
    public void check() {
        if (isRequested()) {
            throw Failure.failed("stopped by a signal");
        }
    }

    /** Sleeps for the given time. A stop request ends the sleep and the command. */
    public void pause(Duration length) {
        try {
            if (!requested.await(length.toNanos(), TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            request();
        }
        check();
    }

    public void awaitWorkInFlight() {
        uninterrupted(() -> true);
    }

    /** Runs work that a stop must wait for, such as handing a message to the mail server. */
    public <T> T uninterrupted(Supplier<T> work) {
        inFlight.lock();
        try {
            return work.get();
        } finally {
            inFlight.unlock();
        }
    }
}
