package org.corehours.reports.centre;

import org.corehours.mail.MailingTask;

/** Makes the centre's report. */
public record CentreTask() implements MailingTask {

    @Override
    public Class<?> job() {
        return CentreJobConfiguration.class;
    }
}
