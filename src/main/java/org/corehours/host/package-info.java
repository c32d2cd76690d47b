/** The process that corehours runs in: its streams, clock, signals and exit codes. */
@NullMarked
package org.corehours.host;

import org.jspecify.annotations.NullMarked;
