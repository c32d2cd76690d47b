/** The tables of a period ({@link PeriodFigures}), from which the monthly reports and the centre's page are made. */
@NullMarked
package org.corehours.reports;

import org.jspecify.annotations.NullMarked;
