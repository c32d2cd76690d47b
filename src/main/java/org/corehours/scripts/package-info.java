/** The job tools: {@link DebugScript}, {@link SbatchTemplates} and {@link Slot}. */
@NullMarked
package org.corehours.scripts;

import org.jspecify.annotations.NullMarked;
