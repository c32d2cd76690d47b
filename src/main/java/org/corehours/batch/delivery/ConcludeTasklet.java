package org.corehours.batch.delivery;

import java.util.List;
import org.corehours.batch.Backlog;
import org.corehours.batch.CountingTasklet;
import org.corehours.mail.Dispatch;
import org.corehours.mail.Mailing;
import org.corehours.report.template.Templates;
import org.corehours.report.view.DeliveryView;

/** Tries again what the server put off, and then sends each finished mailing's digest. */
record ConcludeTasklet(Dispatch dispatch, Templates templates, Backlog backlog) implements CountingTasklet {
    @Override
    public Counts run() {
        List<Mailing> mailings = backlog.mailings();
        long pending = dispatch.pending(mailings).count();
        dispatch.finish(
                mailings, (digest, status) -> templates.complete(digest, DeliveryView.of(status, templates.phrases())));
        return new Counts(pending, pending - dispatch.pending(mailings).count());
    }
}
