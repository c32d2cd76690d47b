/** The job that sends what is pending in the outbox. */
@NullMarked
package org.corehours.batch.delivery;

import org.jspecify.annotations.NullMarked;
