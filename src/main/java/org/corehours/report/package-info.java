/** What the mails say: one model for each report, and its text and HTML views. */
@NullMarked
package org.corehours.report;

import org.jspecify.annotations.NullMarked;
