package org.corehours.platform;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.h2.api.ErrorCode;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;

/** Reports that state/ is lost, damaged, or older than the mail that has been sent. */
public final class BrokenState extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final String file;

    /** The message is the file's name, followed by {@code fault}. */
    public BrokenState(Path file, String fault) {
        super(file + " " + fault);
        this.file = file.toString();
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public Path file() {
        return Path.of(file);
    }

    /**
     * Turns an exception into a BrokenState if it shows that the file is damaged. A full disk or a missing permission
     * does not count as damage.
     */
    static RuntimeException ifDamage(Path file, RuntimeException thrown) {
        boolean damaged = ExceptionUtils.getThrowableList(thrown).stream()
                .anyMatch(cause -> cause instanceof EOFException
                        || (cause instanceof SQLException sql
                                && List.of(
                                                ErrorCode.FILE_CORRUPTED_1,
                                                ErrorCode.FILE_VERSION_ERROR_1,
                                                ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1,
                                                ErrorCode.TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2,
                                                ErrorCode.TABLE_OR_VIEW_NOT_FOUND_DATABASE_EMPTY_1)
                                        .contains(sql.getErrorCode()))
                        || (cause instanceof MVStoreException store
                                && List.of(
                                                DataUtils.ERROR_FILE_CORRUPT,
                                                DataUtils.ERROR_CHUNK_NOT_FOUND,
                                                DataUtils.ERROR_BLOCK_NOT_FOUND)
                                        .contains(store.getErrorCode())));
        return damaged ? new BrokenState(file, "is damaged") : thrown;
    }
}
