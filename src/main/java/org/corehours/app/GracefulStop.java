package org.corehours.app;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Host;

/**
 * Lets the job stop cleanly on SIGTERM or Ctrl-C. Otherwise the process could end after the final dot of an SMTP
 * message and before the server's reply.
 */
final class GracefulStop {
    private static final Duration GRACE = Duration.ofSeconds(8);

    private GracefulStop() {}

    static int around(Host host, IntSupplier command) {
        BlockingQueue<Integer> exit = new ArrayBlockingQueue<>(1);
        Thread hook = new Thread(() -> Runtime.getRuntime().halt(windDown(host, exit)));
        Runtime.getRuntime().addShutdownHook(hook);
        int code = ExitCode.FAILED.number();
        try {
            code = command.getAsInt();
            return code;
        } finally {
            exit.add(code);
            unregister(hook);
        }
    }

    private static int windDown(Host host, BlockingQueue<Integer> exit) {
        host.stop().request();
        host.stop().awaitWorkInFlight();
        try {
            // The command may be blocked on a pipe or a server. Nothing is lost if the process ends there.
            Integer code = exit.poll(GRACE.toMillis(), TimeUnit.MILLISECONDS);
            if (code != null) {
                return code;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        new Console(host, false)
                .error(
                        "stopped by a signal. Run the same command again to carry on, or \"corehours cancel\" to stop a mailing for good.");
        return ExitCode.FAILED.number();
    }

    private static void unregister(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyRunning) {
            // The hook has the exit code, and ends the process with it.
        }
    }
}
