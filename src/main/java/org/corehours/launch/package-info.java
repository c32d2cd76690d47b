/**
 * Starts Spring Batch for a command. It offers the {@link Request}, the {@link Task} by which a feature names its job,
 * the {@link StepFactory}, and the {@link Guard} that acts on each feature's objections.
 */
@NullMarked
package org.corehours.launch;

import org.jspecify.annotations.NullMarked;
