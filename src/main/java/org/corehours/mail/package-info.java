/** The outbox, and getting its messages to an SMTP server exactly once. */
@NullMarked
package org.corehours.mail;

import org.jspecify.annotations.NullMarked;
