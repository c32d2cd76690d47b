/** The figures and the recipients of a period's reports, as plain values. */
@NullMarked
package org.corehours.report.data;

import org.jspecify.annotations.NullMarked;
