/** The command line: one class for each command. */
@NullMarked
package org.corehours.cli;

import org.jspecify.annotations.NullMarked;
