/** The centre's page: its figures, charts and views, and its job ({@link CentreTask}). */
@NullMarked
package org.corehours.reports.centre;

import org.jspecify.annotations.NullMarked;
