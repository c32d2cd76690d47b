/**
 * What is not about Slurm: the {@link Host} with its streams and clock, {@link Failure}, private files that are
 * written atomically ({@link Disk}), text and numbers for readers, hand-typed {@link Sheet}s, the {@link RunLock} and
 * the H2 {@link Database}.
 */
@NullMarked
package org.corehours.platform;

import org.jspecify.annotations.NullMarked;
