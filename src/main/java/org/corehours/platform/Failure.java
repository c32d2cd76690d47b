package org.corehours.platform;

import static java.util.Objects.requireNonNull;

import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** An expected error that stops a command. It holds a message for the administrator and an exit code. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ExitCode exitCode;

    private Failure(ExitCode exitCode, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.exitCode = exitCode;
    }

    /** Reports that something outside corehours failed. The same command may work later. */
    public static Failure failed(String message) {
        return new Failure(ExitCode.FAILED, message, null);
    }

    public static Failure failed(String what, Throwable cause) {
        return new Failure(ExitCode.FAILED, what + ": " + reason(cause), cause);
    }

    public static Failure badInput(String message) {
        return new Failure(ExitCode.BAD_INPUT, message, null);
    }

    public static Failure badInput(String what, Throwable cause) {
        return new Failure(ExitCode.BAD_INPUT, what + ": " + reason(cause), cause);
    }

    public static Failure refused(String message) {
        return new Failure(ExitCode.REFUSED, message, null);
    }

    /**
     * Finds the Failure that a framework has wrapped. If there is none, it creates a Failure that describes the
     * unexpected exception.
     */
    public static Failure of(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure failure) {
                return failure;
            }
            if (cause instanceof OutOfMemoryError) {
                return failed("Java ran out of memory; allow it more, for example with JAVA_OPTS=-Xmx4g", cause);
            }
        }
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException) {
                return failed("cannot use the database in state/", thrown);
            }
        }
        return failed("unexpected failure (--verbose shows where)", thrown);
    }

    /** Describes the innermost cause on one line. It uses plain words instead of Java's class names where it can. */
    public static String reason(Throwable thrown) {
        Throwable root = thrown;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (root instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (root instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is in the way";
        }
        if (root instanceof FileSystemException file && file.getReason() != null) {
            return file.getReason();
        }
        if (root instanceof UnknownHostException) {
            return "unknown host " + root.getMessage();
        }
        String message = root.getMessage();
        return message == null || message.isBlank()
                ? root.getClass().getSimpleName()
                : message.strip().lines().findFirst().orElse("");
    }

    /** One failure that has both messages, and the more serious exit code. */
    public Failure and(Failure other) {
        return new Failure(exitCode.orWorse(other.exitCode), getMessage() + "\n" + other.getMessage(), this);
    }

    public Failure in(String part) {
        return new Failure(exitCode, part + ": " + getMessage(), this);
    }

    public Failure followedBy(String line) {
        return new Failure(exitCode, getMessage() + "\n" + line, this);
    }

    public ExitCode exitCode() {
        return exitCode;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
