/** The daily job that sends the alerts. */
@NullMarked
package org.corehours.batch.watch;

import org.jspecify.annotations.NullMarked;
