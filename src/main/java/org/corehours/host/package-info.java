/** Represents the process that corehours runs in, with its streams, clock, signals and exit codes. */
@NullMarked
package org.corehours.host;

import org.jspecify.annotations.NullMarked;
