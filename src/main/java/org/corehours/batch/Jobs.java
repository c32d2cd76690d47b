package org.corehours.batch;

/**
 * The configuration classes of the jobs that one command may launch.
 *
 * @param main reads an export, and may fill the outbox
 * @param delivery sends what is pending in the outbox
 */
public record Jobs(Class<?> main, Class<?> delivery) {}
