/**
 * The reports for sponsors and users, and the administrators' digest: each reader's figures, their views, and the job
 * ({@link ReportsTask}).
 */
@NullMarked
package org.corehours.reports.monthly;

import org.jspecify.annotations.NullMarked;
