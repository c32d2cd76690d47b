package org.corehours.batch;

import java.util.List;

/**
 * The configuration classes of the jobs that one command may launch.
 *
 * @param main reads an export, and may fill the outbox
 * @param delivery sends what is pending in the outbox
 * @param arguments more beans for the jobs, from the command's own options
 */
public record Jobs(Class<?> main, Class<?> delivery, List<Object> arguments) {
    public Jobs(Class<?> main, Class<?> delivery) {
        this(main, delivery, List.of());
    }
}
