/** Calling sacct, and turning its text, in every form that people have it, into typed runs. */
@NullMarked
package org.corehours.sacct;

import org.jspecify.annotations.NullMarked;
