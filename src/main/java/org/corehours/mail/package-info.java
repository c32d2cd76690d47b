/**
 * Gets each letter to its reader once: the outbox, the receipts, SMTP and the delivery job. It also loads the
 * {@link Templates}. A feature implements {@link MailingTask}, and its job fills a {@link NewMailing}.
 */
@NullMarked
package org.corehours.mail;

import org.jspecify.annotations.NullMarked;
