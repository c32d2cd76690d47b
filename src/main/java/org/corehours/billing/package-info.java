/**
 * Rates, funds, bills and statements, with their files, their safeguards and the job of {@code corehours bill}.
 * {@link Drafting} makes a bill as a pure function. {@link PeriodCharges} prices the reports, and {@link JobCosts}
 * single jobs.
 */
@NullMarked
package org.corehours.billing;

import org.jspecify.annotations.NullMarked;
