package org.corehours.mailing;

import java.util.List;
import org.corehours.mail.Mailing;

/** What the mailing policy can ask of the batch job. */
public interface ReportJob {
    /** Reads the export and fills the outbox. It carries on from an interrupted job where it can. */
    void run(Revision revision);

    /** Sends what is pending in mailings whose outbox is sealed. */
    void deliver(List<Mailing> mailings);

    /** Drops what an interrupted job for the same period has saved. */
    void discardProgress();
}
