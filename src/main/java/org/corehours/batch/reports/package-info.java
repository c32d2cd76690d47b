/** The job that archives a period, and renders the reports for its sponsors or its users. */
@NullMarked
package org.corehours.batch.reports;

import org.jspecify.annotations.NullMarked;
