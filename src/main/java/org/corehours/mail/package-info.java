/** The outbox, and the delivery of each of its messages to an SMTP server exactly once. */
@NullMarked
package org.corehours.mail;

import org.jspecify.annotations.NullMarked;
