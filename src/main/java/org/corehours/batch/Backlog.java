package org.corehours.batch;

import java.util.List;
import org.corehours.mail.Mailing;

/** The mailings whose pending messages the delivery job is to send. */
public record Backlog(List<Mailing> mailings) {}
