/** Writes shell scripts for people to run: the debug script and the sbatch templates. */
@NullMarked
package org.corehours.tools.script;

import org.jspecify.annotations.NullMarked;
