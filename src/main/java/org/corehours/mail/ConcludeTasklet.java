package org.corehours.mail;

import java.util.List;
import org.corehours.launch.CountingTasklet;
import org.corehours.launch.JobScoped;

/** Tries again what the server put off, and then sends each finished mailing's digest. */
@JobScoped
record ConcludeTasklet(Dispatch dispatch, Templates templates, DeliveryJobConfiguration.Backlog backlog)
        implements CountingTasklet {
    @Override
    public Counts run() {
        List<Mailing> mailings = backlog.mailings();
        long pending = dispatch.pending(mailings).count();
        dispatch.finish(
                mailings, (digest, status) -> templates.complete(digest, DeliveryView.of(status, templates.phrases())));
        return new Counts(pending, pending - dispatch.pending(mailings).count());
    }
}
