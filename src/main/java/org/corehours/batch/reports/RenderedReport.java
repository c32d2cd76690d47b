package org.corehours.batch.reports;

import org.corehours.mail.Letter;
import org.corehours.report.data.Recipient;

/** A recipient with their letter. */
record RenderedReport(Recipient recipient, Letter letter) {}
