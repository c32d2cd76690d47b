/**
 * Calls sacct, sacctmgr, scontrol and sreport, and parses their answers. The records of jobs are parsed in
 * {@code records}.
 */
@NullMarked
package org.corehours.slurm;

import org.jspecify.annotations.NullMarked;
