package org.corehours.reports.monthly;

import org.corehours.mail.Letter;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** A place where the administrator can look at what a mailing would send. */
interface Preview extends ItemWriter<RenderedReport> {
    /** Is called after the last report, with the digest as it would be if the server accepted every message. */
    void conclude(Letter digest, Summary summary);
}
