package org.corehours.reports.monthly;

import org.corehours.mail.Letter;

/** A recipient with their letter. */
record RenderedReport(Recipient recipient, Letter letter) {}
