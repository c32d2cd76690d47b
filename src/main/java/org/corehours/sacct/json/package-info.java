/** Turns the output of {@code sacct --json} into the records that sacct prints as text. */
@NullMarked
package org.corehours.sacct.json;

import org.jspecify.annotations.NullMarked;
