/** Describes which CPUs, NUMA nodes and GPUs a process may use, and starts processes in those slots. */
@NullMarked
package org.corehours.tools.slot;

import org.jspecify.annotations.NullMarked;
